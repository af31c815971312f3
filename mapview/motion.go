package mapview

import (
	"time"

	"fyne.io/fyne/v2"

	"curbside/mapview/camera"
)

const (
	stepTime   = 160 * time.Millisecond
	flightTime = 500 * time.Millisecond
)

// motion is where the camera is going.
type motion struct {
	animation *fyne.Animation // nil at rest
	goal      camera.Camera
	// fitted is kept in view through resizes, until the user moves the map.
	fitted *camera.Box
	home   *camera.Box
}

// SetHome says what Fit shows. If the user has not moved the map since it was
// last fitted, or if move is set, the map goes there.
func (m *Map) SetHome(box camera.Box, move bool) {
	if m.home = &box; move || m.fitted != nil {
		m.jump(m.camera.Fitting(box))
		m.fitted = m.home
	}
}

// Fit shows the data.
func (m *Map) Fit() {
	if m.home != nil {
		m.glide(m.camera.Fitting(*m.home), flightTime)
		m.fitted = m.home
	}
}

// FlyTo shows a box with some of its surroundings.
func (m *Map) FlyTo(box camera.Box) { m.glide(m.camera.Showing(box, 0.2, 18), flightTime) }

// Reveal moves the map to a point, if that is out of view.
func (m *Map) Reveal(p camera.Point) {
	if to := m.destination(); !to.Grid().Box().Has(p) {
		to.X, to.Y = float64(p.X), float64(p.Y)
		m.glide(to.Settled(), flightTime)
	}
}

// Zoom zooms in by some levels about the centre.
func (m *Map) Zoom(levels float64) {
	m.zoomAbout(levels, float64(m.camera.Width)/2, float64(m.camera.Height)/2)
}

func (m *Map) zoomAbout(levels, x, y float64) {
	// Steps that come faster than the animation add up.
	m.glide(m.camera.Zoomed(m.destination().Zoom-m.camera.Zoom+levels, x, y), stepTime)
}

func (m *Map) destination() camera.Camera {
	if m.animation != nil {
		return m.goal
	}
	return m.camera
}

func (m *Map) resize(width, height int, scale float64) {
	to, fitted := m.destination(), m.fitted
	if to.Width == width && to.Height == height && to.Scale == scale {
		return
	}
	if to.Width, to.Height, to.Scale = width, height, scale; fitted != nil {
		to = to.Fitting(*fitted)
	}
	m.jump(to.Settled())
	m.fitted = fitted
}

func (m *Map) jump(to camera.Camera) {
	m.halt()
	m.look(to)
}

func (m *Map) glide(to camera.Camera, duration time.Duration) {
	if !fyne.CurrentApp().Settings().ShowAnimations() {
		m.jump(to)
		return
	}
	m.halt()
	from, animation := m.camera, &fyne.Animation{Duration: duration, Curve: fyne.AnimationEaseOut}
	animation.Tick = func(done float32) {
		if m.animation != animation {
			return
		}
		if done < 1 {
			m.look(from.Toward(to, float64(done)))
			return
		}
		m.animation = nil
		m.look(to)
	}
	m.animation, m.goal = animation, to
	animation.Start()
}

func (m *Map) halt() {
	if m.fitted = nil; m.animation != nil {
		m.animation.Stop()
		m.animation = nil
	}
}

func (m *Map) look(at camera.Camera) {
	if m.camera = at; m.loader != nil {
		m.loader.Pause(m.animation != nil)
	}
	m.placePicture()
	m.redraw()
	m.OnMoved()
}
