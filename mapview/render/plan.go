package render

import (
	"image"
	"math"
	"strings"

	"curbside/mapview/camera"
)

// Sizes on a page, in logical pixels.
const (
	margin         = 10 // between the map's edge and what lies over it, and between the map and what lies beside it
	columnGap      = 16 // between a legend's columns
	captionSpacing = 16 // from one line to the next
	maxNoteWidth   = 360
	titleSize      = 1.4 // times the size of other text
)

// A plan says where everything goes on a page. Positions are in pixels.
type plan struct {
	Page
	legend Legend
	credit string
	font   fontCache

	titleLines, captionLines []string

	area    image.Rectangle // of the map
	view    camera.Camera
	crowded bool

	columns    []placedColumn // of the legend
	panel      image.Point    // the size of a legend that lies over the map
	scaleBarAt image.Point    // outside the map

	captionLeft, captionTop float64
}

type placedColumn struct {
	legendColumn
	left, top float64
}

// planPage lays a page out. If its words leave too little for the map, they get a little smaller.
// keysFor returns the keys to the map in a view.
func planPage(page Page, legend Legend, credit string, keysFor func(camera.Camera) Keys) *plan {
	var p *plan
	for _, share := range []float64{1, 0.85, 0.7} {
		p = &plan{Page: page, legend: legend, credit: credit}
		p.Scale *= share
		// The keys depend on the map's zoom, which depends on the room that they leave.
		// They soon settle, and then need at most a few pixels more than they were given.
		p.arrange(nil)
		for range 3 {
			earlier := p.view
			p.arrange(keysFor(earlier))
			if p.view == earlier {
				break
			}
		}
		if !p.crowded {
			break
		}
	}
	return p
}

// pixels converts logical pixels.
func (p *plan) pixels(logical float64) int { return int(math.Ceil(logical * p.Scale)) }

// arrange places the title, the legend and the map.
func (p *plan) arrange(keys Keys) {
	room := image.Rect(0, 0, p.Width, p.Height)
	inner := room.Inset(p.Margin)
	if p.LegendOutside || p.Title != "" {
		room = inner
	}
	var titleFont fontCache
	p.titleLines = titleFont.wrap(p.Title, p.Scale*titleSize, float64(inner.Dx()))
	if len(p.titleLines) > 0 {
		room.Min.Y += p.pixels(float64(len(p.titleLines))*captionSpacing*titleSize + margin/2)
	}
	if p.LegendOutside {
		p.arrangeOutside(room, keys)
	} else {
		p.arrangeOver(room, keys)
	}
}

// setArea gives the map some of the page, or a corner of it if that is too little.
func (p *plan) setArea(area image.Rectangle) {
	least := image.Pt(max(p.Width/4, 1), max(p.Height/4, 1))
	p.crowded = area.Dx() < least.X || area.Dy() < least.Y
	area.Max.X = max(area.Max.X, area.Min.X+least.X)
	area.Max.Y = max(area.Max.Y, area.Min.Y+least.Y)
	p.area = area
	p.view = camera.Whole(area.Dx(), area.Dy(), p.Scale)
	if p.Fit {
		p.view = p.view.Fitting(p.Box)
	} else {
		p.view = p.view.Showing(p.Box, 0, camera.MaxZoom)
	}
}

// arrangeOver gives the map all the room, with the legend in its top left corner.
func (p *plan) arrangeOver(room image.Rectangle, keys Keys) {
	p.setArea(room)
	column := legendColumn(p.legend.Entries)
	width, height := column.size(keys, &p.font, p.Scale)
	noteWidth := max(width, min(maxNoteWidth*p.Scale, float64(room.Dx()-p.pixels(4*margin))))
	p.captionLines = nil
	for _, note := range p.legend.Notes {
		p.captionLines = append(p.captionLines, p.font.wrap(note, p.Scale, noteWidth)...)
	}
	for _, line := range p.captionLines {
		width = max(width, p.font.width(line, p.Scale))
	}
	p.captionLeft = 2 * margin * p.Scale
	top := 1.5 * margin * p.Scale
	p.columns = []placedColumn{{legendColumn: column, left: p.captionLeft, top: top}}
	p.captionTop = top + height
	height += float64(len(p.captionLines)) * captionSpacing * p.Scale
	p.panel = image.Pt(int(width)+p.pixels(2*margin), int(height)+p.pixels(margin))

	corner := p.panel.Add(image.Pt(p.pixels(margin), p.pixels(margin)))
	p.crowded = p.crowded || corner.X > room.Dx() || corner.Y > room.Dy()-p.pixels(margin+lineHeight)
	if p.Fit {
		p.view = p.view.FittingClearOf(p.Box, corner.X, corner.Y)
	}
}

// arrangeOutside puts the caption at the foot of the room, and the legend
// beside the map or below it, whichever leaves the map the larger.
func (p *plan) arrangeOutside(room image.Rectangle, keys Keys) {
	var caption string
	if len(p.legend.Notes) > 0 {
		caption = strings.Join(p.legend.Notes, ". ") + "."
	}
	if p.credit != "" {
		caption += " Basemap: " + p.credit
	}
	p.captionLines = p.font.wrap(caption, p.Scale, float64(room.Dx()))
	room.Max.Y -= p.pixels(float64(len(p.captionLines)) * captionSpacing)
	p.captionLeft = float64(room.Min.X)
	p.captionTop = float64(room.Max.Y)
	room.Max.Y -= p.pixels(margin / 2)

	p.placeLegendBelow(room, keys)
	belowZoom := p.view.Zoom
	if p.Height > p.Width {
		const tolerance = 0.3 // levels of zoom; beside it, the legend would leave much of an upright page blank
		belowZoom += tolerance
	}
	belowIsCrowded := p.crowded
	p.placeLegendBeside(room, keys)
	if !belowIsCrowded && (p.crowded || belowZoom > p.view.Zoom) {
		p.placeLegendBelow(room, keys)
	}
}

// scaleBarWidth is the most that a scale bar takes, with its label, in logical pixels.
const scaleBarWidth = maxScaleBar + 56

// placeLegendBeside puts it in one column at the right, with the scale bar at its foot.
func (p *plan) placeLegendBeside(room image.Rectangle, keys Keys) {
	column := legendColumn(p.legend.Entries)
	width, height := column.size(keys, &p.font, p.Scale)
	left := room.Max.X - max(int(width), p.pixels(scaleBarWidth))
	p.columns = []placedColumn{{legendColumn: column, left: float64(left), top: float64(room.Min.Y)}}
	p.scaleBarAt = image.Pt(left, room.Max.Y-p.pixels(lineHeight))
	room.Max.X = left - p.pixels(margin)
	p.setArea(room)
	p.crowded = p.crowded || room.Min.Y+int(height) > p.scaleBarAt.Y
}

// placeLegendBelow puts it in the shortest columns that fit across the room. The
// scale bar goes beside the last of them, or below the shortest, or else below them all.
func (p *plan) placeLegendBelow(room image.Rectangle, keys Keys) {
	whole := legendColumn(p.legend.Entries)
	_, fullHeight := whole.size(keys, &p.font, p.Scale)
	var height float64
	var fits bool
	for limit := 0.0; !fits && limit <= fullHeight+entryHeight*p.Scale; limit += entryHeight * p.Scale {
		var width float64
		width, height = p.placeColumns(whole.split(keys, &p.font, p.Scale, limit), keys, room)
		fits = width <= float64(room.Dx())
	}
	top := room.Max.Y - int(height)
	for i := range p.columns {
		p.columns[i].top = float64(top)
	}
	p.scaleBarAt.Y += top
	room.Max.Y = top - p.pixels(margin/2)
	p.setArea(room)
	p.crowded = p.crowded || !fits
}

// placeColumns sets columns side by side with their tops at 0, and then the
// scale bar. It returns the size of them all.
func (p *plan) placeColumns(columns []legendColumn, keys Keys, room image.Rectangle) (width, height float64) {
	p.columns = nil
	left := float64(room.Min.X)
	var barRight float64 // of the column that the scale bar is below
	for _, column := range columns {
		p.columns = append(p.columns, placedColumn{legendColumn: column, left: left})
		columnWidth, columnHeight := column.size(keys, &p.font, p.Scale)
		if len(p.columns) == 1 || int(columnHeight) < p.scaleBarAt.Y {
			p.scaleBarAt = image.Pt(int(left), int(columnHeight))
			barRight = left + columnWidth
		}
		height = max(height, columnHeight)
		width = left + columnWidth - float64(room.Min.X)
		left += columnWidth + columnGap*p.Scale
	}
	barWidth := p.pixels(scaleBarWidth)
	if int(left)+barWidth <= room.Max.X {
		p.scaleBarAt = image.Pt(int(left), 0)
	} else if p.scaleBarAt.X+barWidth > int(barRight) { // it would run into the next column
		p.scaleBarAt = image.Pt(room.Min.X, int(height))
	}
	width = max(width, float64(p.scaleBarAt.X+barWidth-room.Min.X))
	return width, max(height, float64(p.scaleBarAt.Y+p.pixels(lineHeight)))
}
