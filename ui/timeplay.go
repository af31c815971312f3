package ui

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"curbside/app/phrase"
	"curbside/app/result"
	"curbside/internal/background"
	"curbside/matcher/clock"
)

// player goes through the hours or the dates. Its card lies on the map and names the
// step on show, and its controls take the place of the strip's buttons.
type player struct {
	w              *window
	root, controls *fyne.Container
	timer          *background.Runner

	label, detail                *text
	back, playPause, next, close *widget.Button
	speed                        *widget.Button

	playing        bool
	stepsPerSecond int
	lastStep       time.Time
}

// stepSpeeds are those on offer, in steps a second.
var stepSpeeds = []int{2, 5, 10, 20}

func newPlayer(w *window) *player {
	p := &player{
		w:              w,
		stepsPerSecond: stepSpeeds[0],
		timer:          w.newRunner(),
		label:          newText("", theme.SizeNameSubHeadingText, theme.ColorNameForeground).bold().aligned(fyne.TextAlignCenter),
		detail:         caption("").aligned(fyne.TextAlignCenter),
	}
	button := func(icon fyne.Resource, action func()) *widget.Button {
		return &widget.Button{Icon: icon, Importance: widget.LowImportance, OnTapped: action}
	}
	p.back = button(theme.MediaSkipPreviousIcon(), func() { p.stepBy(-1) })
	p.playPause = button(theme.MediaPlayIcon(), p.toggle)
	p.next = button(theme.MediaSkipNextIcon(), func() { p.stepBy(1) })
	p.close = button(theme.CancelIcon(), w.analysis.StopSteps)
	p.speed = w.menuButton("", nil, p.speedItems)
	p.controls = container.NewHBox(p.back, p.playPause, p.next, p.speed, p.close)

	const cardWidth = 230 // whatever the step, so that the card stands still
	p.root = container.NewCenter(card(4, sized(cardWidth, 0, column(0, p.label.Container, p.detail.Container))))
	return p
}

func (p *player) speedItems() (items []*fyne.MenuItem) {
	for _, speed := range stepSpeeds {
		items = append(items, &fyne.MenuItem{Label: fmt.Sprintf("%d steps a second", speed), Checked: speed == p.stepsPerSecond, Action: func() {
			p.stepsPerSecond = speed
			p.w.update()
		}})
	}
	return items
}

// start plays from the first step. A comparison ends, since a step is one period.
func (p *player) start(unit result.StepUnit) {
	p.w.time.periods.stop()
	p.w.analysis.StartSteps(unit)
	p.setPlaying(true)
}

// toggle pauses or goes on. If nothing is being played, it starts on the hours, or failing those on the dates.
func (p *player) toggle() {
	a := p.w.analysis
	switch {
	case !a.Stepping() && p.w.time.hasHours():
		p.start(result.HourSteps)
	case !a.Stepping():
		p.start(result.DaySteps)
	case !p.playing && p.hasSteps() && p.isAtEnd():
		p.show(0)
		p.setPlaying(true)
	default:
		p.setPlaying(!p.playing)
	}
}

func (p *player) setPlaying(playing bool) {
	p.playing = playing
	p.timer.Cancel()
	p.w.update()
}

func (p *player) hasSteps() bool {
	steps := p.w.analysis.Steps
	return steps != nil && len(steps.Periods) > 0
}

// index returns that of the step that was last asked for, or -1. The steps must be ready.
func (p *player) index() int {
	a := p.w.analysis
	return slices.Index(a.Steps.Periods, a.Filter.Period)
}

func (p *player) isAtEnd() bool { return p.index() == len(p.w.analysis.Steps.Periods)-1 }

func (p *player) show(index int) {
	p.lastStep = time.Now()
	p.w.analysis.ShowStep(index)
}

// stepBy pauses, and goes to a neighbouring step. The first follows the last.
func (p *player) stepBy(steps int) {
	p.setPlaying(false)
	if p.hasSteps() {
		count := len(p.w.analysis.Steps.Periods)
		p.show((max(p.index()+steps, -1) + count) % count)
	}
}

// advance goes to the next step, or pauses at the last.
func (p *player) advance() {
	switch {
	case !p.playing || !p.hasSteps():
	case p.isAtEnd():
		p.setPlaying(false)
	default:
		p.show(p.index() + 1)
	}
}

// schedule advances when the step on show has had its time. No step is skipped, however slow the machine.
func (p *player) schedule() {
	due := p.lastStep.Add(time.Second / time.Duration(p.stepsPerSecond))
	p.timer.Replace(func(ctx context.Context) func() {
		background.Sleep(ctx, time.Until(due))
		return p.advance
	})
}

func (p *player) update() {
	a := p.w.analysis
	setShown(p.root, a.Stepping())
	setShown(p.controls, a.Stepping())
	if !a.Stepping() || a.Steps != nil && !p.hasSteps() {
		p.playing = false
	}
	if p.playing && p.hasSteps() && a.View.Filter.Period == a.Filter.Period {
		p.schedule()
	} else {
		p.timer.Cancel()
	}
	if !a.Stepping() {
		return
	}
	icon := theme.MediaPlayIcon()
	if p.playing {
		icon = theme.MediaPauseIcon()
	}
	if icon != p.playPause.Icon {
		p.playPause.SetIcon(icon)
	}
	setEnabled(p.hasSteps(), p.back, p.playPause, p.next)
	setLabel(p.speed, fmt.Sprintf("%d/s", p.stepsPerSecond))
	label, detail := p.describe()
	p.label.set(label)
	p.detail.set(detail)
}

// describe names the step that the map shows.
func (p *player) describe() (label, detail string) {
	a := p.w.analysis
	if a.Steps != nil && !p.hasSteps() {
		return "Nothing to play", "The filter keeps no trip with a time"
	}
	period := a.View.Filter.Period
	if a.Steps == nil || !slices.Contains(a.Steps.Periods, period) {
		return "Preparing…", "Finding one scale for every step"
	}
	label = phrase.Day(period.From)
	if a.Steps.Unit == result.HourSteps {
		label = describePeriod(clock.Period{SkipHours: period.SkipHours})
	}
	number := slices.Index(a.Steps.Periods, period) + 1
	return label, fmt.Sprintf("%s · step %d of %d", phrase.Count(a.View.Kept(), a.View.End.Noun()), number, len(a.Steps.Periods))
}
