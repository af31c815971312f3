package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"curbside/app"
	"curbside/app/figure"
	"curbside/app/layers"
	"curbside/app/result"
	"curbside/app/saved"
	"curbside/app/settings"
	"curbside/mapview/render"
	"curbside/mapview/tiles"
	"curbside/matcher/export"
)

type mapFlags struct {
	jobFlags
	output   string
	figure   saved.Figure
	bounds   orb.Bound // zero to fit the data
	basemap  tiles.Basemap
	shown    layers.Set             // nil for the defaults
	tops     map[layers.Key]float64 // of the scales that are not to be fitted
	hotspots bool
	play     *result.StepUnit // nil for one picture

	fromNode, fromZone string // the id of the place whose trips the arcs show

	page render.Page // set by check
}

func mapCommand() *cobra.Command {
	var f mapFlags
	cmd := &cobra.Command{
		Use:   "map --nodes FILE TRIPS... -o MAP.png",
		Short: "Draw the window's map as a picture",
		Long: `Match every pickup and draw them all, with the network, a legend, a scale bar,
a caption and the basemap's attribution. With --paper, text and lines are sized
for print, and nothing covers the map.`,
		Example: `  curbside map --nodes network.csv trips.csv -o map.png
  curbside map --nodes network.csv trips.csv -o park.png --bbox=-73.99,40.76,-73.94,40.81 --tiles none
  curbside map --nodes streets.graphml trips.csv -o blocks.png --snap edges --layers network,streets-per-100m
  curbside map --nodes streets.graphml trips.csv -o flows.png --routes --layers flows --paper one-column --title "Taxi flows"
  curbside map --zones zones.zip trips.parquet -o zones.png --dropoffs --layers zones,zone-pairs`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := f.check(cmd, paths); err != nil {
				return err
			}
			return failed(f.run(cmd))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the PNG to this `FILE` (required)")
	f.register(cmd, "draw this `END`: pickup or dropoff", pictureFlags(&f.figure))
	flags.Func("bbox", "show the area `W,S,E,N`, in degrees (default: the data, less far outliers)", f.parseBox)
	flags.Func("layers", "draw this `LIST` of "+layerKeys()+
		" (default: those that the window shows at first)", f.parseLayers)
	flags.StringVar(&f.fromNode, "from-node", "", "draw where the trips from the node with this `ID` go")
	flags.StringVar(&f.fromZone, "from-zone", "", "draw where the trips from the zone with this `ID` go")
	flags.Func("play", "write a picture for each of these `STEPS`, on one scale: hours or dates, as MAP_07.png and so on", f.parsePlay)
	flags.BoolVar(&f.hotspots, "hotspots", false, "outline and number the largest clusters of unmatched ends")
	flags.Func("scale-top", "fix the top of a layer's scale, so that figures compare: `LAYER=N`; may be repeated", f.parseTop)
	flags.StringVar(&f.basemap.Location, "tiles", "",
		"the `BASEMAP`: a URL template, a z/x/y folder, an MBTiles file or none "+
			"(default: $"+app.TilesVariable+", else OpenStreetMap)")
	flags.StringVar(&f.basemap.Attribution, "attribution", "", "credit the basemap with this `TEXT`")
	return cmd
}

func (f *mapFlags) parseBox(text string) error {
	bad := errors.New("give west, south, east and north in degrees, like -74.05,40.68,-73.85,40.88")
	sides := strings.Split(text, ",")
	if len(sides) != 4 {
		return bad
	}
	southWest, southWestErr := settings.ParsePoint(sides[0] + "," + sides[1])
	northEast, northEastErr := settings.ParsePoint(sides[2] + "," + sides[3])
	bound := orb.Bound{Min: southWest, Max: northEast}
	if southWestErr != nil || northEastErr != nil || bound.Bottom() >= bound.Top() {
		return bad
	}
	crossesAntimeridian := bound.Left() > 0 && bound.Right() < 0
	if bound.Left() >= bound.Right() && !crossesAntimeridian {
		return bad
	}
	f.bounds = bound
	return nil
}

// check finds the mistakes in the flags that need no file to be read.
func (f *mapFlags) check(cmd *cobra.Command, tripPaths []string) error {
	if err := f.jobFlags.check(cmd, tripPaths); err != nil {
		return err
	}
	unsetView(&f.analysis.opened.Map, f.analysis.unset)
	if err := f.checkPictureFlags(); err != nil {
		return err
	}
	f.takeView()
	if f.play != nil && f.Compare.IsSet() {
		return errors.New("choose --play or --compare, since a step is one period")
	}
	if f.output == "" || f.output == export.Stdout {
		return errors.New("name the picture with -o MAP.png")
	}
	var err error
	f.page, err = figure.Page(f.figure, f.bounds)
	return err
}

func (f *mapFlags) run(cmd *cobra.Command) error {
	start := time.Now()
	log := cmd.ErrOrStderr()
	inputs, err := f.loadForPicture(cmd, f.output)
	if err != nil {
		return err
	}
	job := inputs.Job()
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	f.basemap.Location = cmp.Or(f.basemap.Location, os.Getenv(app.TilesVariable))
	basemap, err := tiles.Open(ctx, f.basemap, app.TileClient())
	if err != nil {
		return err
	}
	if basemap != nil {
		defer basemap.Close()
	}

	view, flows, err := f.view(ctx, log, inputs, start)
	if err != nil {
		return err
	}
	content, err := f.content(ctx, view, flows)
	if err != nil {
		return err
	}
	frames, err := f.frames(ctx, &content)
	if err != nil {
		return err
	}
	for _, frame := range frames {
		content.View = view.During(frame.period)
		drawn := content.Figure(ctx, f.page, basemap)
		if err := figure.SavePNG(ctx, job, frame.path, drawn.Picture, figure.DPI(f.figure)); err != nil {
			return err
		}
		if !f.quiet {
			fmt.Fprintf(log, "Wrote the map to %s.\n", frame.path)
		}
		printLines(log, figure.Warnings(f.page, drawn))
	}
	return f.saveAnalysis(cmd)
}
