package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	// startWidth is the start screen's width, as far as the map has room.
	startWidth = 340
	// startRecents is how many analyses it lists, beside the one to continue.
	startRecents = 3
)

// startScreen lies over the map until there is something to draw.
type startScreen struct {
	w    *window
	root *fyne.Container

	resume, sample *widget.Button
	latest, about  *text
	logo, kinds    fyne.CanvasObject
	resumeBox      *fyne.Container
	recentBox      *fyne.Container
	version        int // of the recent analyses on show
}

func newStartScreen(w *window) *startScreen {
	s := &startScreen{
		w:         w,
		latest:    plain("").clipped().aligned(fyne.TextAlignCenter),
		about:     caption("").clipped().aligned(fyne.TextAlignCenter),
		sample:    widget.NewButton("Try the synthetic sample", w.openSample),
		recentBox: column(4),
		version:   -1,
	}
	s.resume = widget.NewButtonWithIcon("Continue", theme.HistoryIcon(), func() { w.work.openRecent(w.work.recents.entries[0]) })
	setProminent(s.resume, true)
	s.resumeBox = column(2, s.resume, gap(2), s.latest.Container, s.about.Container)

	logo := canvas.NewImageFromResource(icon)
	logo.SetMinSize(fyne.NewSquareSize(48))
	s.logo = container.NewCenter(logo)
	title := newText("Match trips to a road network", theme.SizeNameSubHeadingText, theme.ColorNameForeground)
	content := column(12,
		s.logo,
		title.bold().wrapped(w).aligned(fyne.TextAlignCenter).Container,
		s.resumeBox,
		s.newDropCard(),
		column(4, s.sample, widget.NewButton("Open a saved analysis…", w.chooseToOpen)),
		s.recentBox,
	)
	s.root = container.NewStack(newClickBlocker(), container.NewVScroll(container.New(centredColumn{}, inset(12, content))))
	return s
}

// newDropCard says which files to bring.
func (s *startScreen) newDropCard() fyne.CanvasObject {
	file := func(name, about string) fyne.CanvasObject {
		return line(container.NewVBox(widget.NewIcon(theme.FileIcon())),
			column(0, plain(name).Container, caption(about).wrapped(s.w).Container), nil)
	}
	s.kinds = column(8,
		file("A network", "The streets or nodes to match to"),
		file("Trips", "With coordinates or place ids"),
		file("Zones or stations", "Optional, unless trips have only ids"))
	return card(12, column(8,
		plain("Drop your files here").bold().wrapped(s.w).Container,
		s.kinds,
		caption("Or choose them on the left.").wrapped(s.w).Container,
	))
}

func (s *startScreen) update() {
	recents := s.w.work.recents
	if recents.version == s.version || !s.root.Visible() {
		return
	}
	s.version = recents.version
	entries := recents.entries
	setShown(s.resumeBox, len(entries) > 0)
	// A list of recent analyses takes the room of the logo and the kinds of file, which a returning user has seen.
	setShown(s.logo, len(entries) <= 1)
	setShown(s.kinds, len(entries) <= 1)
	setShown(s.recentBox, len(entries) > 1)
	setProminent(s.sample, len(entries) == 0)
	if len(entries) == 0 {
		return
	}
	s.latest.set(oneLine(entries[0].Title))
	s.about.note(entries[0].about(), nil)
	s.recentBox.RemoveAll()
	s.recentBox.Add(heading("Recent"))
	for _, entry := range entries[1:min(len(entries), 1+startRecents)] {
		link := &widget.Hyperlink{Text: oneLine(entry.Title), Truncation: fyne.TextTruncateEllipsis}
		link.OnTapped = func() { s.w.work.openRecent(entry) }
		about := caption("").clipped()
		about.note(entry.about(), nil)
		s.recentBox.Add(column(0, inset(-sizes[theme.SizeNameInnerPadding], link), about.Container))
	}
}

// A clickBlocker takes the clicks that would otherwise reach the empty map.
type clickBlocker struct{ widget.Icon }

func newClickBlocker() *clickBlocker {
	s := new(clickBlocker)
	s.ExtendBaseWidget(s)
	return s
}

func (*clickBlocker) Tapped(*fyne.PointEvent) {}

// centredColumn puts an object in the middle, at most startWidth wide.
type centredColumn struct{}

func (centredColumn) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[0].MinSize().Height)
}

func (centredColumn) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width, startWidth)
	height := objects[0].MinSize().Height
	place(objects[0], floor((size.Width-width)/2), floor((size.Height-height)/2), width, height)
}
