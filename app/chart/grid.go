package chart

import (
	"image/color"

	"curbside/mapview/render"
)

// greyCellColour is that of the fullest cell, if the period leaves it out.
var greyCellColour = render.Colour{Light: 0xaab0b7, Dark: 0x5c626b}

// shade returns the colour of a cell that has some share of the greatest count.
func (d *Drawing) shade(colour render.Colour, share float64) color.NRGBA {
	const least = 0.12 // so that an empty cell that is kept differs from one that is not
	return render.Blend(d.theme.Panel, colour.In(d.theme), least+(1-least)*share)
}

// plotGrid shades each cell by its count, beside an axis of the shades.
func (c *Chart) plotGrid(d *Drawing) {
	const rampWidth = 8
	tallest := c.tallest()
	step := d.axisStep(tallest, d.plot.height)
	keyWidth := rampWidth + 3*labelGap + d.textWidth(shortNumber(tallest/step*step)+".0")
	d.inset(d.textWidth("Wed")+labelGap, d.textSize/2, keyWidth)

	for row, name := range c.rows {
		cell := d.cell(row * d.columns)
		d.label(name, d.plot.x-labelGap, cell.y+cell.height/2, trailing, d.theme.QuietText)
	}
	for i, bar := range c.Bars {
		cell := d.cell(i)
		cell.width = max(cell.width-1, 1)
		cell.height = max(cell.height-1, 1)
		c.plotCell(d, bar, cell, float64(tallest))
	}

	ramp := rect{x: d.plot.right() + 2*labelGap, width: rampWidth, height: 1.5}
	for above := 1.0; above < d.plot.height; above++ {
		ramp.y = d.plot.bottom() - above - 1
		c.plotCell(d, c.keyCell(int64(above)), ramp, d.plot.height)
	}
	for count := int64(0); count <= tallest; count += step {
		y := d.plot.bottom() - d.plot.height*float64(count)/float64(tallest)
		d.label(shortNumber(count), ramp.right()+labelGap, y, leading, d.theme.QuietText)
	}
}

// keyCell returns a cell that has a count in each of the grid's colours.
func (c *Chart) keyCell(count int64) Bar {
	if c.overlaid {
		return Bar{Parts: [2]int64{count, count}}
	}
	return Bar{Parts: [2]int64{count}}
}

// plotCell draws a cell in grey, in one colour, or with a half for each of two periods.
func (c *Chart) plotCell(d *Drawing, bar Bar, cell rect, tallest float64) {
	switch {
	case c.coloured(bar) == 0:
		d.box(cell, d.shade(greyCellColour, float64(bar.All)/tallest))
	case !c.overlaid:
		d.box(cell, d.shade(c.series[0].colour, float64(sum(bar.Parts))/tallest))
	default:
		if bar.Parts[0] > 0 && bar.Parts[1] > 0 {
			cell.width /= 2
		}
		for part, count := range bar.Parts {
			if count > 0 {
				d.box(cell, d.shade(c.series[part].colour, float64(count)/tallest))
				cell.x += cell.width
			}
		}
	}
}
