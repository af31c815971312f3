package tripfiles

import (
	"context"
	"path"
	"slices"
	"strings"

	"curbside/matcher/input"
	"curbside/matcher/trips"
)

// Unzip replaces each zip archive by the trip files that [Find] finds in it.
func Unzip(ctx context.Context, sources []input.Source, options trips.Options) (files []input.Source, err error) {
	for _, source := range sources {
		isArchive := false
		if source.Member == "" {
			_, isArchive, err = membersOf(ctx, source)
			if err != nil {
				return nil, err
			}
		}
		listing := Listing{Sources: []input.Source{source}}
		if isArchive {
			listing, err = Find(ctx, listing.Sources, options)
			if err != nil {
				return nil, err
			}
		}
		files = append(files, listing.Sources...)
	}
	return files, nil
}

// addUnzipped adds a file or, if it is a zip archive, the files in it.
func (l *lister) addUnzipped(c *candidate) error {
	if !isKept(c) || c.Member != "" && !input.HasEnding(c.Member, input.PackedEndings) {
		return l.add(c)
	}
	members, isArchive, err := membersOf(l.ctx, c.Source)
	if err != nil {
		return err
	}
	if !isArchive {
		return l.add(c)
	}
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = member.Member
	}
	members = l.chooseMembers(members)
	before := len(l.found)
	for _, member := range members {
		inside := path.Dir(strings.TrimPrefix(member.Member, c.Member))
		m := &candidate{Source: member, folders: slices.Concat(c.folders, strings.Split(inside, "/"))}
		m.named = c.named && len(members) == 1
		switch {
		case len(members) == 1 || input.HasEnding(member.Member, input.PackedEndings):
			err = l.addUnzipped(m)
		case strings.HasPrefix(m.name(), "_"): // Spark's markers
		default:
			err = l.addFound(m)
		}
		if err != nil {
			return err
		}
	}
	if c.named && !slices.ContainsFunc(l.found[before:], isKept) {
		return input.NoSuchLayer(c.String(), "table", l.layer, names)
	}
	return nil
}

// chooseMembers returns the member that the layer names or lies in. If there is
// none, the layer may be a sheet or a layer of the members themselves.
func (l *lister) chooseMembers(members []input.Source) []input.Source {
	if l.layer == "" {
		return members
	}
	chosen := slices.DeleteFunc(slices.Clone(members), func(m input.Source) bool {
		return m.Member != l.layer && !strings.HasPrefix(l.layer, m.Member+"/") && !strings.HasPrefix(m.Member, l.layer+"/")
	})
	if len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(members, func(m input.Source) bool { return !input.HasEnding(m.Member, []string{".xlsx", ".gpkg"}) })
}

// membersOf returns the files in a source, if it is a zip archive.
func membersOf(ctx context.Context, source input.Source) (members []input.Source, isArchive bool, err error) {
	if !isRegular(source) {
		return nil, false, nil
	}
	file, err := input.Open(ctx, source)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	if file.Format != input.Zip {
		return nil, false, nil
	}
	members, err = file.MemberSources()
	return members, true, err
}
