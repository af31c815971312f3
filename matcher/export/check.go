package export

import (
	"io/fs"
	"os"
	"slices"
	"unicode/utf8"

	"curbside/internal/fault"
	"curbside/internal/safefile"
	"curbside/matcher"
)

// Paths returns the plan's files, with the first part for split rows.
func (p *Plan) Paths() (paths []string) {
	if p.Rows != "" && p.Split > 0 {
		paths = append(paths, PartName(p.Rows, 1))
	} else if p.Rows != "" {
		paths = append(paths, p.Rows)
	}
	for _, t := range p.Tables {
		paths = append(paths, t.Path)
	}
	if p.Record != nil {
		paths = append(paths, p.RecordPath)
	}
	return paths
}

// Check returns an error if the plan cannot be carried out, or would harm a file.
func (p *Plan) Check(job matcher.Job) error {
	if p.Rows != "" && p.IDsOnly {
		if err := checkIDsAlone(job); err != nil {
			return err
		}
	}
	if p.Split > 0 && (p.Rows == Stdout || safefile.IsStream(p.Rows)) {
		return &fault.Error{
			File:   displayName(p.Rows),
			Cause:  "rows cannot be split into a folder, a pipe or a device",
			Remedy: "Give a file's name, which the parts will be named after.",
		}
	}
	if err := checkForm(job, p.Rows, true); err != nil {
		return err
	}
	for _, t := range p.Tables {
		if err := checkForm(job, t.Path, t.HasPoints()); err != nil {
			return err
		}
	}
	paths := p.Paths()
	for i, path := range paths {
		if err := p.checkTarget(job, path, paths[:i]); err != nil {
			return err
		}
	}
	if p.Rows != "" && p.Split > 0 {
		return readManifest(p.Rows).checkReplace(1)
	}
	return nil
}

// checkIDsAlone returns an error if something that may be matched has the id of no match.
func checkIDsAlone(job matcher.Job) error {
	n := job.Network
	if n == nil {
		return nil
	}
	const readsAsNoMatch = " has the id -1, which in a list of ids alone would read as no match"
	if !job.Snap.Edges {
		if slices.Contains(n.IDs, matcher.NoNode) {
			return &fault.Error{File: n.Path, Cause: "a node" + readsAsNoMatch, Remedy: "Give that node another id, or export all columns."}
		}
		return nil
	}
	for edge := range n.Edges {
		if n.EdgeID(edge) == matcher.NoEdge {
			return &fault.Error{File: n.EdgeFile(), Cause: "an edge" + readsAsNoMatch, Remedy: "Give that edge another id, or export all columns."}
		}
	}
	return nil
}

// checkForm returns an error if a table cannot be written in the form that path asks for.
func checkForm(job matcher.Job, path string, hasPoints bool) error {
	form, err := FormOf(path)
	if form == GeoJSON && !hasPoints {
		return &fault.Error{File: path, Cause: "this table has no points for GeoJSON", Remedy: "End the name in .csv or .parquet."}
	}
	if err != nil || !form.hasTypes() {
		return err
	}
	if n := job.Network; n != nil && !allUTF8(n.IDs) {
		return notUTF8(n.Path, "ids", "--nodes-encoding")
	}
	if zones := job.Zones; zones != nil && (!allUTF8(zones.IDs) || !allUTF8(zones.Names)) {
		return notUTF8(zones.Path, "ids or names", "--zones-encoding")
	}
	return nil
}

func allUTF8(texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !utf8.ValidString(text) })
}

func notUTF8(file, what, flag string) error {
	return &fault.Error{
		File:   file,
		Cause:  "its " + what + " are not UTF-8, which Parquet and GeoJSON need",
		Remedy: "Give its encoding, such as windows-1252 or gbk, {" + flag + "}.",
	}
}

// checkTarget is [CheckTarget] for one of several outputs.
func (p *Plan) checkTarget(job matcher.Job, path string, others []string) error {
	if slices.ContainsFunc(others, func(other string) bool { return p.collide(path, other) }) {
		return &fault.Error{File: displayName(path), Cause: "two outputs would go here", Remedy: "Give each a file of its own."}
	}
	if path != Stdout {
		return CheckTarget(job, path)
	}
	if info := p.stdoutInfo(); info != nil {
		return checkNotInput(job, displayName(path), info)
	}
	return nil
}

// collide reports whether two outputs would go to one place.
func (p *Plan) collide(a, b string) bool {
	if b == Stdout {
		a, b = b, a
	}
	if a != Stdout {
		return safefile.SameTarget(a, b)
	}
	info := p.stdoutInfo()
	return b == Stdout || info != nil && info.Mode()&fs.ModeDevice == 0 && safefile.IsFile(info, b)
}

// stdoutInfo describes the plan's standard output, or is nil if that is no file.
func (p *Plan) stdoutInfo() fs.FileInfo {
	file, ok := p.Stdout.(*os.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat() // nil on an error, which writing reports
	return info
}

func displayName(path string) string {
	if path == Stdout {
		return "standard output"
	}
	return path
}

// CheckTarget returns an error if path is a folder, or one of the job's
// inputs under any name.
func CheckTarget(job matcher.Job, path string) error {
	target, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // nothing is there to protect; writing reports any other error
	}
	if target.IsDir() {
		return &fault.Error{File: path, Cause: "this is a folder", Remedy: "Add a file name."}
	}
	return checkNotInput(job, path, target)
}

// checkNotInput returns an error if target, which name stands for, is one of
// the job's inputs.
func checkNotInput(job matcher.Job, name string, target fs.FileInfo) error {
	isInput := slices.ContainsFunc(filesBesideTrips(job), func(path string) bool { return safefile.IsFile(target, path) })
	for _, source := range job.Trips {
		if source.Seen != nil && os.SameFile(target, source.Seen) {
			isInput = true
		} else if stream, ok := source.Stream.(*os.File); ok {
			info, err := stream.Stat()
			isInput = isInput || err == nil && os.SameFile(target, info)
		} else if source.Stream == nil {
			isInput = isInput || safefile.IsFile(target, source.Path)
		}
	}
	if isInput && target.Mode().IsRegular() {
		return &fault.Error{
			File:   name,
			Cause:  "this is one of the input files, and Curbside never overwrites those",
			Remedy: "Choose another name.",
		}
	}
	return nil
}

// filesBesideTrips returns the files of a job's network, zones, stations and area.
func filesBesideTrips(job matcher.Job) []string {
	paths := []string{job.Filter.Within.Path}
	if n := job.Network; n != nil {
		paths = slices.Concat(paths, n.Others, []string{n.Path})
	}
	if zones := job.Zones; zones != nil {
		paths = slices.Concat(paths, zones.Others, []string{zones.Path})
	}
	if stations := job.Stations; stations != nil {
		paths = slices.Concat(paths, stations.Others, []string{stations.Path})
	}
	if job.Region != nil && job.Region.Area != nil {
		paths = append(paths, job.Region.Area.Files()...)
	}
	return paths
}
