package ui

import (
	"context"

	"curbside/app"
	"curbside/app/phrase"
	"curbside/mapview/tiles"
)

// openBasemap changes the basemap if the new one can be opened, and says
// whether it could.
func (p *mapPanel) openBasemap(basemap tiles.Basemap, done func(error)) {
	p.basemapRunner.Queue(func(ctx context.Context) func() {
		source, err := tiles.Open(ctx, basemap, app.TileClient())
		return func() {
			if err == nil {
				p.basemap = basemap
				p.setBasemap(source)
			}
			done(err)
		}
	})
}

func (p *mapPanel) setBasemap(source *tiles.Source) {
	old := p.view.Basemap()
	p.view.SetBasemap(source)
	if old != nil {
		go old.Close()
	}
	p.basemapErr = nil
	setShown(p.creditCard, source != nil)
	if source != nil {
		p.credit.set(source.Attribution)
	}
	p.w.reflow()
}

// startBasemap opens the basemap at launch, where a bad one is no reason to stop.
func (p *mapPanel) startBasemap(basemap tiles.Basemap) {
	p.basemap = basemap
	p.creditCard.Hide()
	p.openBasemap(basemap, func(err error) {
		p.basemapErr = err
		p.showBasemapError(nil)
	})
}

// showBasemapError says why the basemap is missing or has gaps. tileErr may be nil.
func (p *mapPanel) showBasemapError(tileErr error) {
	var notice string
	if p.basemapErr != nil {
		notice = "The basemap could not be opened. See View, Basemap."
	} else if tileErr != nil {
		notice = phrase.Tiles(tileErr)
	}
	if notice != p.notice.String() {
		p.notice.set(notice)
		setShown(p.noticeCard, notice != "")
	}
}
