package input

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"curbside/matcher/fault"
	"curbside/matcher/table"
)

func (f *File) archive() (*zip.Reader, error) {
	content, err := f.Random()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, Damaged(f.Path, Zip, err)
	}
	return archive, nil
}

// lookInZip tells a workbook from other archives.
func (f *File) lookInZip() error {
	archive, err := f.archive()
	if err == nil && slices.ContainsFunc(archive.File, func(m *zip.File) bool { return m.Name == "xl/workbook.xml" }) {
		f.Format = Excel
	}
	return err
}

// Members lists a zip archive's files in name order, less hidden ones.
func (f *File) Members() ([]string, error) {
	archive, err := f.archive()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, m := range archive.File {
		if !m.FileInfo().IsDir() && !strings.HasPrefix(path.Base(m.Name), ".") && !strings.HasPrefix(m.Name, "__MACOSX/") {
			names = append(names, m.Name)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (f *File) openMember() error {
	f.Format = Zip
	archive, err := f.archive()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(archive.File, func(m *zip.File) bool { return m.Name == f.Member })
	if at < 0 {
		return fault.Reading(f.String(), fs.ErrNotExist)
	}
	member := archive.File[at]
	if member.Flags&1 != 0 {
		return &fault.Error{File: f.String(), Cause: "the archive has a password", Remedy: "Unpack it first."}
	}
	content, err := member.Open()
	if err != nil {
		return Damaged(f.String(), Zip, err)
	}
	f.content = unpacker{table.CountingReader{Reader: content, Count: &f.done}, f.String(), Zip}
	f.random, f.size, f.Packing = nil, int64(member.UncompressedSize64), []Format{Zip}
	return nil
}

// Tables returns the names that end as those of tables do, packed or not.
// Plain .txt and .dat files count only if there is no other, for they are
// often notes.
func Tables(names []string) []string {
	return FirstWith(names, []string{".csv", ".tsv", ".psv", ".parquet", ".pq", ".xlsx", ".zip", ".gz", ".zst", ".bz2"}, []string{".txt", ".dat"})
}

// FirstWith returns the names that have one of the endings in the first group
// that any name has.
func FirstWith(names []string, groups ...[]string) []string {
	for _, endings := range groups {
		found := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
