package mapview

import (
	"time"

	"fyne.io/fyne/v2"

	"curbside/mapview/camera"
)

const (
	stepTime   = 160 * time.Millisecond // of a zoom or an arrow key
	flightTime = 500 * time.Millisecond // of a move to another place
)

// motion is where the camera is going.
type motion struct {
	animation *fyne.Animation // nil at rest
	target    camera.Camera   // of the animation
	home      *camera.Box     // what Fit shows; nil before SetHome
	// atHome is set until the user moves the map. While it is, home stays in
	// view through resizes.
	atHome  bool
	covered fyne.Size // the top left corner that Fit keeps clear
	foot    float32   // the height along the bottom that Fit keeps clear
}

// SetHome says what Fit shows. If the user has not moved the map since it was
// last fitted, or if move is set, the map goes there.
func (m *Map) SetHome(box camera.Box, move bool) {
	m.home = &box
	if move || m.atHome {
		m.jumpTo(m.fitted(m.camera))
		m.atHome = true
	}
}

// AtHome reports whether the map is fitted, and the user has not moved it since.
func (m *Map) AtHome() bool { return m.atHome }

// KeepClear says how much of the map's top left corner is covered, and how much
// along its foot. A map that is at home moves its data out from under them.
func (m *Map) KeepClear(corner fyne.Size, foot float32) {
	m.covered = corner
	m.foot = foot
	if m.atHome && m.fitted(m.camera) != m.destination() {
		m.animateTo(m.fitted(m.camera), stepTime)
		m.atHome = true
	}
}

// fitted returns a camera moved to show home.
func (m *Map) fitted(view camera.Camera) camera.Camera {
	pixels := func(logical float32) int { return int(float64(logical) * view.Scale) }
	foot := min(pixels(m.foot), view.Height/4)
	view.Height -= foot
	view = view.FittingClearOf(*m.home, pixels(m.covered.Width), pixels(m.covered.Height))
	view.Height += foot
	return view.Panned(0, -float64(foot)/2)
}

// Fit calls OnFit.
func (m *Map) Fit() { m.OnFit() }

// FitTo shows a box, and keeps it in view through resizes until the user moves the map.
func (m *Map) FitTo(box camera.Box) {
	m.home = &box
	m.animateTo(m.fitted(m.camera), flightTime)
	m.atHome = true
}

// fitHome is what Fit does unless OnFit is changed.
func (m *Map) fitHome() {
	if m.home != nil {
		m.FitTo(*m.home)
	}
}

// FlyTo shows a box with some of its surroundings.
func (m *Map) FlyTo(box camera.Box) {
	const (
		margin  = 0.2
		maxZoom = 18
	)
	width := int(float64(m.covered.Width) * m.camera.Scale)
	height := int(float64(m.covered.Height) * m.camera.Scale)
	m.animateTo(m.camera.ShowingClearOf(box, margin, maxZoom, width, height), flightTime)
}

// JumpTo goes at once to a box, with no margin, as if the user had moved the map there.
func (m *Map) JumpTo(box camera.Box) { m.jumpTo(m.camera.Showing(box, 0, camera.MaxZoom)) }

// Reveal moves the map to a point, if that is out of view.
func (m *Map) Reveal(p camera.Point) {
	to := m.destination()
	if to.Grid().Box().Has(p) {
		return
	}
	to.X, to.Y = float64(p.X), float64(p.Y)
	m.animateTo(to.Clamped(), flightTime)
}

// Zoom zooms in by some levels about the centre.
func (m *Map) Zoom(levels float64) {
	m.zoomAbout(levels, float64(m.camera.Width)/2, float64(m.camera.Height)/2)
}

func (m *Map) zoomAbout(levels, x, y float64) {
	// Steps that come faster than the animation add up.
	unfinished := m.destination().Zoom - m.camera.Zoom
	m.animateTo(m.camera.Zoomed(unfinished+levels, x, y), stepTime)
}

// destination returns where the camera will come to rest.
func (m *Map) destination() camera.Camera {
	if m.animation != nil {
		return m.target
	}
	return m.camera
}

func (m *Map) resize(width, height int, scale float64) {
	to := m.destination()
	if to.Width == width && to.Height == height && to.Scale == scale {
		return
	}
	to.Width, to.Height = width, height
	to.Scale = scale
	wasAtHome := m.atHome
	if wasAtHome {
		to = m.fitted(to)
	}
	m.jumpTo(to.Clamped())
	m.atHome = wasAtHome
}

func (m *Map) jumpTo(to camera.Camera) {
	m.stopMoving()
	m.atHome = false
	m.setCamera(to)
}

func (m *Map) animateTo(to camera.Camera, duration time.Duration) {
	if !fyne.CurrentApp().Settings().ShowAnimations() {
		m.jumpTo(to)
		return
	}
	m.stopMoving()
	m.atHome = false
	from := m.camera
	animation := &fyne.Animation{Duration: duration, Curve: fyne.AnimationEaseOut}
	animation.Tick = func(progress float32) {
		if m.animation != animation {
			return // another has taken over
		}
		if progress < 1 {
			m.setCamera(from.Toward(to, float64(progress)))
			return
		}
		m.animation = nil
		m.setCamera(to)
	}
	m.animation = animation
	m.target = to
	animation.Start()
}

func (m *Map) stopMoving() {
	if m.animation != nil {
		m.animation.Stop()
		m.animation = nil
	}
}

func (m *Map) setCamera(view camera.Camera) {
	m.camera = view
	if m.loader != nil {
		m.loader.Pause(m.animation != nil)
	}
	m.placePicture()
	m.redraw()
	m.OnMoved()
}
