package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"curbside/app/figure"
	"curbside/app/saved"
)

// pictureFlags are those for the choices that Save Map has.
func pictureFlags(choices *saved.Figure) *pflag.FlagSet {
	flags := pageFlags(choices, fmt.Sprintf("%dx%d", figure.DefaultWidth, figure.DefaultHeight))
	flags.StringVar(&choices.Legend, "legend", "",
		"put the legend and caption in this `PLACE`: outside the map or over it (default: outside on paper, else over)")
	return flags
}

// pageFlags are those that maps and charts share.
func pageFlags(choices *saved.Figure, defaultSize string) *pflag.FlagSet {
	flags := section("The picture")
	flags.StringVar(&choices.Title, "title", "", "write this `TEXT` at the top")
	flags.StringVar(&choices.Paper, "paper", "",
		"size it for print on this `PAPER`: "+figure.PaperNames()+", or millimetres like 140x90")
	flags.IntVar(&choices.DPI, "dpi", 0, fmt.Sprintf("give the paper `N` dots per inch (default %d)", figure.DefaultDPI))
	size := funcValue{set: func(text string) error { return parseSize(choices, text) }, get: func() string { return formatSize(*choices) }}
	flags.Var(size, "size", "or size it as `WIDTHxHEIGHT` in pixels (default "+defaultSize+")")
	flags.Float64Var(&choices.Scale, "scale", 0, "draw text, lines and dots `N` times as large, from 1 to 4")
	flags.BoolVar(&choices.Dark, "dark", false, "use the dark theme")
	return flags
}

func parseSize(choices *saved.Figure, text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	// What is not a number gives 0, which is too small.
	choices.Width, _ = strconv.Atoi(width)
	choices.Height, _ = strconv.Atoi(height)
	if min(choices.Width, choices.Height) < figure.SmallestSide || max(choices.Width, choices.Height) > figure.LargestSide {
		return fmt.Errorf("write it like 1600x1000, with sides from %d to %d", figure.SmallestSide, figure.LargestSide)
	}
	return nil
}

func formatSize(choices saved.Figure) string {
	if choices.Paper != "" || choices.Width == 0 || choices.Height == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", choices.Width, choices.Height)
}

func (f *mapFlags) checkPictureFlags() error {
	onPaper := f.figure.Paper != "" || f.analysis.opened.Map.Figure.Paper != "" && !f.flags.Changed("size")
	return checkPageFlags(f.flags, f.figure, onPaper)
}

// checkPageFlags finds the mistakes that would be lost among the choices, where a zero stands for the default.
func checkPageFlags(flags *pflag.FlagSet, choices saved.Figure, onPaper bool) error {
	switch {
	case flags.Changed("size") && flags.Changed("paper"):
		return errors.New("choose --size or --paper")
	case flags.Changed("dpi") && (!onPaper || choices.DPI == 0):
		return errors.New("--dpi needs --paper, and a number such as 600")
	case flags.Changed("scale") && !(choices.Scale >= 1 && choices.Scale <= 4):
		return errors.New("--scale must be from 1 to 4")
	}
	return nil
}
