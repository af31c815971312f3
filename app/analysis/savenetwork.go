package analysis

import (
	"context"
	"io"
	"os"

	"curbside/internal/fault"
	"curbside/internal/safefile"
	"curbside/matcher"
	"curbside/matcher/export"
	"curbside/matcher/input"
	"curbside/matcher/network"
)

// SaveNetwork writes the network with its added nodes, and goes on with that
// file as the network. It then calls saved.
func (a *Analysis) SaveNetwork(path string, saved func()) {
	nodes := a.Nodes
	inputs := a.Inputs()
	a.startTask(SavingNetwork, func(ctx context.Context, _ *matcher.Progress) (func(), error) {
		written, err := writeNetwork(ctx, inputs, path)
		if err != nil {
			return nil, err
		}
		return func() {
			if a.Nodes == nodes {
				a.adoptSaved(path, written)
			}
			a.Outcome = "Saved the network as " + path + "."
			saved()
		}, nil
	})
}

// writeNetwork writes a job's network as CSV, unless path is one of the job's files.
func writeNetwork(ctx context.Context, job matcher.Job, path string) (os.FileInfo, error) {
	if form, err := export.FormOf(path); err != nil || form != export.CSV {
		return nil, &fault.Error{
			File:   path,
			Cause:  "a network is saved as plain CSV, which this name would disguise",
			Remedy: "End the name in .csv.",
		}
	}
	if err := export.CheckTarget(job, path); err != nil {
		return nil, err
	}
	err := safefile.Write(ctx, path, func(out io.Writer) error { return export.WriteNetwork(out, path, job.Network) })
	if err != nil {
		return nil, err
	}
	written, err := os.Stat(path)
	if err != nil {
		return nil, fault.Writing(path, err)
	}
	return written, nil
}

// adoptSaved makes the file that the network has been saved to the network's own.
func (a *Analysis) adoptSaved(path string, written os.FileInfo) {
	file := *a.Nodes.Network
	file.Path = path
	file.Seen = written
	file.Others = nil
	file.Inspection = &input.Inspection{Kind: input.Text.String()}
	a.NetworkPath = path
	a.AddedNodes = nil
	a.NetworkOptions = network.Options{}
	a.Nodes = &Nodes{Network: &file, Roads: a.Nodes.Roads, saved: &file}
	if a.Trips != nil && a.Trips.skipsNetwork() {
		a.TripPaths = a.Trips.Paths // in their folder, the old network would now pass for trips
	}
}
