// Package mapview is the map widget: gestures go in, finished frames come out.
//
// Frames are drawn in the background. Until the next one is ready, the last is
// moved and stretched to where the camera now is.
package mapview

import (
	"context"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"curbside/internal/background"
	"curbside/mapview/camera"
	"curbside/mapview/render"
	"curbside/mapview/tiles"
)

// A Map shows a scene. Its methods and callbacks all run on the UI thread.
type Map struct {
	widget.BaseWidget

	// Tool gets the clicks and drags.
	Tool Tool

	OnMenu    func(place camera.Point, at fyne.Position) // on a right click
	OnPointer func(place *camera.Point)                  // place is nil when the pointer leaves
	OnFit     func()                                     // the user asks to see everything; see [Map.FitTo]
	OnMoved   func()                                     // the camera has changed
	OnFrame   func(err error)                            // err is about the frame's tiles or its drawing

	post    func(func())
	scene   render.Scene
	basemap *tiles.Source
	loader  *tiles.Loader

	camera camera.Camera
	motion
	lastTap          tap
	dragging         bool
	focusedByPointer bool

	frames        *background.Runner
	renderer      render.Renderer // used only by the work in frames
	backdrop      *canvas.Rectangle
	picture       *canvas.Image // the last frame
	pictureCamera camera.Camera // the camera that the last frame was drawn with
	keys          render.Keys   // the keys to the last frame's symbols
	backBuffer    *image.RGBA   // the frame before it, whose memory the next one takes
}

// New returns a map of the whole world. post runs a function on the UI thread.
func New(post func(func()), tool Tool) *Map {
	m := &Map{
		Tool:      tool,
		OnMenu:    func(camera.Point, fyne.Position) {},
		OnPointer: func(*camera.Point) {},
		OnMoved:   func() {},
		OnFrame:   func(error) {},
		post:      post,
		camera:    camera.Whole(1, 1, 1),
		backdrop:  canvas.NewRectangle(render.ThemeFor(false).Background),
		picture:   &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, // any other mode scales on the UI thread
	}
	m.frames = background.New(post, func(err error) { m.OnFrame(err) })
	m.OnFit = m.fitHome
	m.ExtendBaseWidget(m)
	return m
}

// Camera returns what the map is looking at.
func (m *Map) Camera() camera.Camera { return m.camera }

// Keys returns the keys to the frame on show.
func (m *Map) Keys() render.Keys { return m.keys }

// SetScene changes what the map shows.
func (m *Map) SetScene(s render.Scene) {
	themeChanged := s.Dark != m.scene.Dark
	m.scene = s
	if themeChanged {
		m.backdrop.FillColor = render.ThemeFor(s.Dark).Background
		m.backdrop.Refresh()
		m.SetBasemap(m.basemap) // a loader's tiles are coloured for one theme
	}
	m.redraw()
}

// Basemap returns the source of the map's tiles, or nil.
func (m *Map) Basemap() *tiles.Source { return m.basemap }

// SetBasemap changes the tiles; nil is none. The caller closes the old source.
func (m *Map) SetBasemap(source *tiles.Source) {
	if m.loader != nil {
		m.loader.Pause(true) // a frame in progress may yet ask it for more
		m.loader.Stop()
	}
	m.basemap = source
	m.loader = nil
	if source != nil {
		m.loader = tiles.NewLoader(source, m.scene.Dark, func() { m.post(m.redraw) })
	}
	m.redraw()
}

// Busy reports whether a frame is being drawn.
func (m *Map) Busy() bool { return m.frames.Busy() }

// Close stops all drawing and loading, and lets go of the scene and the frames.
func (m *Map) Close() {
	m.stopMoving()
	m.SetBasemap(nil)
	m.frames.Close()
	m.scene = render.Scene{}
	m.renderer = render.Renderer{}
	m.backBuffer = nil
	m.picture.Image = nil
}

// redraw asks for a frame of the present scene and camera.
func (m *Map) redraw() {
	if m.Size().IsZero() {
		return
	}
	view := m.camera
	scene := m.scene
	loader := m.loader
	if len(scene.Layers) == 0 {
		loader = nil // an empty map fetches nothing
	}
	m.frames.Queue(func(context.Context) func() {
		// The runner starts this only after the last frame has been shown, so
		// nothing else is using the back buffer.
		frame := m.backBuffer
		if frame == nil || frame.Rect.Size() != image.Pt(view.Width, view.Height) {
			frame = image.NewRGBA(image.Rect(0, 0, view.Width, view.Height))
		}
		tileErr := m.renderer.Draw(frame, view, scene, loader)
		keys := m.renderer.Keys()
		return func() {
			m.keys = keys
			m.showFrame(frame, view)
			m.OnFrame(tileErr)
		}
	})
}

func (m *Map) showFrame(frame *image.RGBA, view camera.Camera) {
	m.backBuffer, _ = m.picture.Image.(*image.RGBA) // nil before the first frame
	m.picture.Image = frame
	m.pictureCamera = view
	m.placePicture()
	m.picture.Refresh()
}

// placePicture puts the last frame where the camera now sees it.
func (m *Map) placePicture() {
	if m.picture.Image == nil {
		return
	}
	x, y, width, height := m.camera.Place(m.pictureCamera)
	scale := m.camera.Scale
	m.picture.Move(fyne.NewPos(float32(x/scale), float32(y/scale)))
	m.picture.Resize(fyne.NewSize(float32(width/scale), float32(height/scale)))
}

// CreateRenderer implements [fyne.Widget].
func (m *Map) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewClip(container.New(mapLayout{m: m}, m.backdrop, m.picture)))
}

// mapLayout keeps a map's camera at the widget's size.
type mapLayout struct{ m *Map }

func (mapLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSquareSize(200) }

func (l mapLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	l.m.backdrop.Resize(size)
	scale := l.m.screenScale()
	width := max(int(float64(size.Width)*scale+0.5), 1)
	height := max(int(float64(size.Height)*scale+0.5), 1)
	l.m.resize(width, height, scale)
}

// screenScale returns the pixels in a logical pixel. Unlike the canvas's Scale,
// it includes the factor of a Retina screen.
func (m *Map) screenScale() float64 {
	c := fyne.CurrentApp().Driver().CanvasForObject(m)
	if c == nil {
		return 1
	}
	const far = 10_000 // so that rounding to a pixel does not matter
	x, _ := c.PixelCoordinateForPosition(fyne.NewPos(far, 0))
	return float64(x) / far
}
