package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"curbside/app/phrase"
	"curbside/matcher/trips"
)

// menus is the menu bar, with the shortcuts.
type menus struct {
	w       *window
	main    *fyne.MainMenu
	recent  *fyne.MenuItem
	enabled map[*fyne.MenuItem]func() bool
	checked map[*fyne.MenuItem]func() bool
	listed  int // the version of the recent analyses in their menu
}

func key(name fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault}
}

func shiftKey(name fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
}

func always() bool { return true }

func newMenus(w *window) *menus {
	m := &menus{w: w, enabled: map[*fyne.MenuItem]func() bool{}, checked: map[*fyne.MenuItem]func() bool{}}
	m.main = fyne.NewMainMenu(m.fileMenu(), m.editMenu(), m.dataMenu(), m.viewMenu(), fyne.NewMenu("Help",
		m.item("Statuses and Controls", nil, always, w.showHelp),
		m.item("About Curbside", nil, always, w.showAbout)))
	w.SetMainMenu(m.main)
	return m
}

// item makes a menu item. Fyne runs a shortcut even if its item is disabled or
// a dialog is open, so the action checks for itself.
func (m *menus) item(label string, shortcut fyne.Shortcut, enabled func() bool, action func()) *fyne.MenuItem {
	item := &fyne.MenuItem{Label: label, Shortcut: shortcut, Action: func() {
		if enabled() && !m.w.inDialog() {
			action()
		}
	}}
	m.enabled[item] = enabled
	return item
}

func (m *menus) option(label string, shortcut fyne.Shortcut, checked func() bool, action func()) *fyne.MenuItem {
	item := m.item(label, shortcut, always, action)
	m.checked[item] = checked
	return item
}

func (m *menus) idle() bool { return m.w.analysis.Task == nil }

func (m *menus) canSaveMap() bool {
	return m.w.analysis.CanEdit() || m.idle() && m.w.analysis.View != nil
}

func (m *menus) hasUnsavedNodes() bool { return m.w.analysis.CanEdit() && m.w.analysis.Unsaved() > 0 }

func (m *menus) fileMenu() *fyne.Menu {
	w := m.w
	separator := fyne.NewMenuItemSeparator
	m.recent = fyne.NewMenuItem("Open Recent", nil)
	m.listRecent()
	quit := &fyne.MenuItem{Label: "Quit", Shortcut: key(fyne.KeyQ), Action: w.quit, IsQuit: true}
	return fyne.NewMenu("File",
		m.item("New Analysis", key(fyne.KeyN), always, func() { w.work.startAfresh(func() {}) }),
		m.item("Open…", key(fyne.KeyO), always, w.chooseToOpen),
		m.recent,
		m.item("Open the Synthetic Sample", nil, m.idle, w.openSample),
		separator(),
		m.item("Save", key(fyne.KeyS), w.work.canSave, func() { w.work.save(func() {}) }),
		m.item("Save As…", shiftKey(fyne.KeyS), w.work.canSave, func() { w.work.saveAs(func() {}) }),
		separator(),
		m.item("Export…", key(fyne.KeyE), w.controls.canExport, w.showExport),
		m.item("Save Map as PNG…", shiftKey(fyne.KeyE), m.canSaveMap, w.showSavePicture),
		m.item("Save Chart…", nil, w.canSaveChart, w.showSaveChart),
		m.item("Save Network…", nil, m.hasUnsavedNodes, func() { w.showSaveNetwork(func() {}) }),
		separator(), quit)
}

// dataMenu has what chooses and reads the files of the analysis.
func (m *menus) dataMenu() *fyne.Menu {
	w := m.w
	separator := fyne.NewMenuItemSeparator
	return fyne.NewMenu("Data",
		m.item("Open Network…", shiftKey(fyne.KeyO), always, w.files.chooseNetwork),
		m.item("Open Trips…", nil, always, w.files.chooseTrips),
		m.item("Open a Folder of Trips…", nil, always, w.files.chooseTripFolder),
		m.item("Open Zones or Stations…", nil, always, w.files.places.choose),
		m.item("Type Paths", key(fyne.KeyL), always, w.files.typePaths),
		separator(),
		m.item("Network Details…", shiftKey(fyne.KeyI), w.files.networkDetails.Visible, w.showNetworkDetails),
		m.item("Trip Details…", key(fyne.KeyI), w.files.tripDetails.Visible, w.showTripDetails),
		m.item("Match", key(fyne.KeyR), w.controls.canMatch, w.controls.match))
}

func (m *menus) editMenu() *fyne.Menu {
	w := m.w
	area := w.filter.area
	// While text is being edited, these shortcuts are the text's.
	unlessTyping := func(item *fyne.MenuItem) *fyne.MenuItem {
		action := item.Action
		item.Action = func() {
			if editor, ok := w.Canvas().Focused().(fyne.Shortcutable); ok {
				editor.TypedShortcut(item.Shortcut)
			} else {
				action()
			}
		}
		return item
	}
	return fyne.NewMenu("Edit",
		unlessTyping(m.item("Undo Added Node", &fyne.ShortcutUndo{}, m.hasUnsavedNodes, w.analysis.UndoNode)),
		unlessTyping(m.item("Copy Point", &fyne.ShortcutCopy{Clipboard: w.app.Clipboard()}, w.point.selected, w.point.copyAll)),
		m.item("Filter by Formula…", key(fyne.KeyF), w.analysis.CanSetFormula, w.showFormula),
		m.item("Select an Area", shiftKey(fyne.KeyA), area.canSelect, w.mapPanel.selectArea),
		m.item("Open an Area…", nil, area.canOpen, area.chooseFile),
		m.item("Save the Area…", nil, area.canSave, area.showSave),
		m.item("Clear Filter", nil, always, w.filter.reset))
}

func (m *menus) viewMenu() *fyne.Menu {
	w := m.w
	separator := fyne.NewMenuItemSeparator
	view := w.mapPanel.view
	tab := func(index int, name fyne.KeyName) *fyne.MenuItem {
		return m.item(w.tabs.Items[index].Text, key(name), always, func() { w.showTab(index) })
	}
	themeItem := func(label, choice string) *fyne.MenuItem {
		return m.option(label, nil, func() bool { return w.preferences.theme() == choice }, func() { w.setTheme(choice) })
	}
	themes := fyne.NewMenuItem("Theme", nil)
	themes.ChildMenu = fyne.NewMenu("",
		themeItem("As the System", systemTheme),
		themeItem("Light", lightTheme),
		themeItem("Dark", darkTheme))
	return fyne.NewMenu("View",
		m.item("Zoom In", key(fyne.KeyEqual), w.hasMap, func() { view.Zoom(1) }),
		m.item("Zoom Out", key(fyne.KeyMinus), w.hasMap, func() { view.Zoom(-1) }),
		m.item("Fit", key(fyne.Key0), w.hasMap, view.Fit),
		separator(),
		m.option("Drop-offs", key(fyne.KeyD), func() bool { return w.analysis.End == trips.Dropoff }, w.switchEnd),
		separator(),
		tab(summaryTab, fyne.Key1), tab(hotspotsTab, fyne.Key2), tab(pointTab, fyne.Key3),
		m.item("Busiest", key(fyne.Key4), always, w.busiest.show),
		separator(),
		w.leftPanel.menuItem(m), w.rightPanel.menuItem(m),
		m.option("Rows", key(fyne.KeyT), func() bool { return w.rows.open }, w.rows.toggle),
		m.option("Time", key(fyne.Key5), w.time.isOpen, w.time.toggle),
		m.item("Play or Pause", key(fyne.KeyP), w.time.hasDates, w.time.player.toggle),
		separator(),
		m.item("Basemap…", key(fyne.KeyB), always, w.showBasemap), themes)
}

func (m *menus) listRecent() {
	var items []*fyne.MenuItem
	recents := m.w.work.recents
	m.listed = recents.version
	for _, entry := range recents.entries {
		const titleLength = 60
		label := phrase.Line(entry.Title, titleLength)
		if about := entry.about(); about != "" {
			label += " (" + about + ")"
		}
		items = append(items, fyne.NewMenuItem(label, func() {
			if !m.w.inDialog() {
				m.w.work.openRecent(entry)
			}
		}))
	}
	if items == nil {
		items = append(items, &fyne.MenuItem{Label: "Nothing yet", Disabled: true})
	}
	m.recent.ChildMenu = fyne.NewMenu("", items...)
}

func (m *menus) update() {
	changed := m.listed != m.w.work.recents.version
	if changed {
		m.listRecent()
	}
	for item, enabled := range m.enabled {
		if item.Disabled == enabled() {
			item.Disabled = !item.Disabled
			changed = true
		}
	}
	for item, checked := range m.checked {
		if item.Checked != checked() {
			item.Checked = !item.Checked
			changed = true
		}
	}
	if changed {
		m.main.Refresh()
	}
}
