//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"curbside/assets/sample"
)

// A spread is where trips start and end.
type spread struct {
	name  string
	place func(rng *rand.Rand) orb.Point
}

var (
	inCity  = spread{"city", sample.Place}
	farAway = spread{"far", func(rng *rand.Rand) orb.Point {
		p := sample.Place(rng)
		if rng.IntN(10) > 0 { // from 5 to 500 km away
			sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
			degrees := 0.05 * math.Pow(100, rng.Float64())
			p = orb.Point{p.Lon() + degrees*cos, p.Lat() + degrees*sin}
		}
		return p
	}}
)

// A dialect is how a trip file is written.
type dialect struct {
	name, separator, quote, mark string
	coordinatesLast              bool
}

var (
	plainText       = dialect{"plain", ",", "", ".", false}
	quoted          = dialect{"every field quoted", ",", `"`, ".", false}
	semicolons      = dialect{"semicolons and decimal commas", ";", "", ",", false}
	coordinatesLast = dialect{"coordinates last", ",", "", ".", true}
)

// The columns, and the 17 digits of their numbers, are those of New York's taxi files of 2014.
const tripHeader = "vendor_id,pickup_datetime,dropoff_datetime,passenger_count,trip_distance,pickup_longitude,pickup_latitude,rate_code," +
	"store_and_fwd_flag,dropoff_longitude,dropoff_latitude,payment_type,fare_amount,surcharge,mta_tax,tip_amount,tolls_amount,total_amount"

func (d dialect) write(out *bufio.Writer, cells [][]byte) {
	if d.coordinatesLast {
		cells = slices.Concat(cells[:5], cells[7:], cells[5:7])
	}
	for i, cell := range cells {
		if at := bytes.IndexByte(cell, '.'); at >= 0 {
			cell[at] = d.mark[0]
		}
		line := append(append(append(out.AvailableBuffer(), d.quote...), cell...), d.quote...)
		if line = append(line, d.separator...); i == len(cells)-1 {
			line[len(line)-1] = '\n'
		}
		_, _ = out.Write(line) // Flush reports any error
	}
}

func (b *bench) tripFile(s spread, rows int, d dialect) data {
	return b.text(fmt.Sprintf("trips %s %d %s.csv", s.name, rows, d.name), func(out *bufio.Writer) {
		rng, month := rand.New(rand.NewPCG(b.seed, uint64(rows))), time.Date(2014, time.January, 1, 0, 0, 0, 0, time.UTC)
		cells := bytes.Split([]byte(tripHeader), []byte(","))
		d.write(out, cells)
		cells = make([][]byte, strings.Count(tripHeader, ",")+1)
		word := func(at int, words ...string) { cells[at] = append(cells[at][:0], words[rng.IntN(len(words))]...) }
		number := func(at int, v, scale float64) {
			cells[at] = strconv.AppendFloat(cells[at][:0], math.Round(v*scale)/scale, 'g', 17, 64)
		}
		for row := 0; row < rows && b.ctx.Err() == nil; row++ {
			start, miles := month.Add(time.Duration(rng.IntN(31*24*3600))*time.Second), 3*rng.ExpFloat64()
			cells[1] = start.AppendFormat(cells[1][:0], time.DateTime)
			cells[2] = start.Add(time.Duration(60+240*miles)*time.Second).AppendFormat(cells[2][:0], time.DateTime)
			fix := rng.IntN(50) > 0
			for _, at := range [...]int{5, 9} {
				p := s.place(rng)
				if !fix {
					p = orb.Point{}
				}
				number(at, p.Lon(), 1e6)
				number(at+1, p.Lat(), 1e6)
			}
			fare, tip := math.Round(6+7*miles)/2, miles*rng.Float64()
			word(0, "CMT", "VTS")
			word(3, "1", "1", "1", "2", "3", "5")
			number(4, miles, 10)
			word(7, "1")
			word(8, "N", "")
			word(11, "CRD", "CSH")
			number(12, fare, 2)
			word(13, "0", "0.5", "1")
			word(14, "0.5")
			number(15, tip, 10)
			word(16, "0", "0", "0", "0", "0", "0", "5.3300000000000001")
			number(17, fare+tip+1, 100)
			d.write(out, cells)
		}
	})
}
