package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
)

// columnChooser is the dialog that ticks and orders columns. Its checks stay where
// they are, and each shows the column that is now at its place.
type columnChooser struct {
	*modal
	order  columnOrder
	checks []*columnCheck
	list   *fyne.Container
}

func (w *window) chooseColumns(order columnOrder, done func()) *columnChooser {
	c := &columnChooser{order: order, list: column(-2)}
	for place := range order {
		check := &columnCheck{chooser: c, place: place}
		check.OnChanged = func(on bool) { order[place].keep = on }
		check.ExtendBaseWidget(check)
		c.checks = append(c.checks, check)
		c.list.Add(line(newGrip(check), check, nil))
	}
	c.show()
	setAll := func(on bool) func() {
		return func() {
			for i := range order {
				order[i].keep = on
			}
			c.show()
			c.focus(0)
		}
	}
	hint := caption("Tick those to keep, and drag them into order. With the keyboard, the arrows choose a column, " +
		"Space ticks it, and Alt with an arrow moves it.").wrapped(w)
	c.modal = w.ask("Columns and their order", column(6, hint.Container, c.list),
		choice{label: "All", action: setAll(true), staysOpen: true},
		choice{label: "None", action: setAll(false), staysOpen: true},
		choice{label: "Done"})
	c.SetOnClosed(done)
	c.focus(0)
	return c
}

func (c *columnChooser) show() {
	const labelLength = 48
	for place, column := range c.order {
		check := c.checks[place]
		if label := phrase.Line(column.name, labelLength); label != check.Text {
			check.SetText(label)
		}
		check.SetChecked(column.keep)
	}
}

// clamp keeps a place within the list.
func (c *columnChooser) clamp(place int) int { return min(max(place, 0), len(c.order)-1) }

// focus gives a check the keyboard, and scrolls to it.
func (c *columnChooser) focus(place int) {
	place = c.clamp(place)
	c.w.Canvas().Focus(c.checks[place])
	row := c.list.Objects[place]
	driver := c.w.app.Driver()
	top := driver.AbsolutePositionForObject(row).Y - driver.AbsolutePositionForObject(c.body).Y
	if beyond := min(top, 0) + max(top+row.Size().Height-c.body.Size().Height, 0); beyond != 0 {
		c.body.ScrollToOffset(c.body.Offset.AddXY(0, beyond))
	}
}

// move takes a column to another place, and returns the one that it has reached.
func (c *columnChooser) move(from, to int) int {
	to = c.clamp(to)
	moved := c.order[from]
	if from < to {
		copy(c.order[from:], c.order[from+1:to+1])
	} else {
		copy(c.order[to+1:], c.order[to:from])
	}
	c.order[to] = moved
	c.show()
	c.focus(to)
	return to
}

// placeAt returns the place in the list at a height in the window.
func (c *columnChooser) placeAt(y float32) int {
	y -= c.w.app.Driver().AbsolutePositionForObject(c.list).Y
	return c.clamp(int(y / c.list.Size().Height * float32(len(c.order))))
}

// A columnCheck ticks the column at one place, and moves it when it is dragged.
type columnCheck struct {
	widget.Check
	chooser *columnChooser
	place   int
	dragged int // how many places the column that is being dragged from here has gone
}

func (check *columnCheck) Dragged(event *fyne.DragEvent) {
	c := check.chooser
	check.dragged = c.move(check.place+check.dragged, c.placeAt(event.AbsolutePosition.Y)) - check.place
}

func (check *columnCheck) DragEnd() { check.dragged = 0 }

// placeAfter returns the place that a key leads to from this one.
func (check *columnCheck) placeAfter(key fyne.KeyName) (place int, moves bool) {
	places := map[fyne.KeyName]int{
		fyne.KeyUp: check.place - 1, fyne.KeyDown: check.place + 1, fyne.KeyHome: 0, fyne.KeyEnd: len(check.chooser.order) - 1,
	}
	place, moves = places[key]
	return place, moves
}

func (check *columnCheck) TypedKey(event *fyne.KeyEvent) {
	if place, moves := check.placeAfter(event.Name); moves {
		check.chooser.focus(place)
	}
}

// TypedShortcut moves the column for an arrow, Home or End with Alt or any other modifier.
func (check *columnCheck) TypedShortcut(shortcut fyne.Shortcut) {
	if custom, ok := shortcut.(*desktop.CustomShortcut); ok {
		if place, moves := check.placeAfter(custom.KeyName); moves {
			check.chooser.move(check.place, place)
		}
	}
}

// A grip shows that a row can be dragged.
type grip struct {
	widget.Icon
	fyne.Draggable
}

func newGrip(row fyne.Draggable) *grip {
	g := &grip{Draggable: row}
	g.Resource = theme.NewDisabledResource(theme.MenuIcon())
	g.ExtendBaseWidget(g)
	return g
}

func (*grip) Cursor() desktop.Cursor { return desktop.VResizeCursor }
