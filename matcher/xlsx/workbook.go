// Package xlsx reads the sheets of an Excel workbook, a row at a time.
//
// A cell's meaning depends on its own type and number format, which the
// streaming readers of the Go libraries do not show.
package xlsx

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"
	"golang.org/x/net/html/charset"

	"curbside/internal/parallel"
)

// MaxBytes is the most that a workbook may unpack to.
const MaxBytes = 4 << 30

// A Workbook is an open workbook. It holds the strings that its cells share, but no rows.
type Workbook struct {
	Sheets []Sheet

	parts    map[string]*zip.File // by partKey
	shared   sharedStrings
	styles   []numberFormat // by a cell's style number
	from1904 bool           // whether days are counted from 1904, as on old Macs
}

// A Sheet is one of a workbook's sheets of cells.
type Sheet struct {
	Name   string
	Hidden bool

	part string // the file in the archive that holds its cells
}

// Open checks a workbook and reads all but its sheets.
func Open(content io.ReaderAt, size int64) (*Workbook, error) {
	archive, err := zip.NewReader(content, size)
	if err != nil {
		return nil, err
	}
	if err := verify(archive); err != nil {
		return nil, err
	}
	w := &Workbook{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		w.parts[partKey(part.Name)] = part
	}
	top, err := w.relationships("")
	if err != nil {
		return nil, err
	}
	main := cmp.Or(top.target("officeDocument"), "xl/workbook.xml")
	related, err := w.relationships(main)
	if err != nil {
		return nil, err
	}
	if err := w.readSheetList(main, related); err != nil {
		return nil, err
	}
	if err := w.readStyles(related.target("styles")); err != nil {
		return nil, err
	}
	if err := w.readSharedStrings(related.target("sharedStrings")); err != nil {
		return nil, err
	}
	return w, nil
}

// verify reads every part against its checksum, so that a damaged workbook is
// refused before any of its rows is used.
func verify(archive *zip.Reader) error {
	bytesLeft := uint64(MaxBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > bytesLeft {
			return errors.New("it would unpack to more than 4 GiB")
		}
		bytesLeft -= part.UncompressedSize64
		if err := verifyPart(part); err != nil {
			return err
		}
	}
	return nil
}

// verifyPart reads a part to its end, where the zip package compares its checksum.
func verifyPart(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = io.Copy(io.Discard, content)
	return err
}

// partKey returns what all the spellings of a part's name have in common.
func partKey(name string) string {
	return strings.ToLower(path.Join("/", strings.ReplaceAll(name, `\`, "/")))
}

// read calls use with a part's XML. A part is a file in the zip archive.
func (w *Workbook) read(name string, use func(io.Reader) error) error {
	part := w.parts[partKey(name)]
	if part == nil {
		return fmt.Errorf("its part %s is missing", name)
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	err = parallel.ReadAhead(content, use)
	if errors.Is(err, io.EOF) { // which a caller could take for a clean end
		return fmt.Errorf("its part %s is empty, or of the wrong kind", name)
	}
	return err
}

func newDecoder(part io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder
}

// A relationship leads from one part to another.
type relationship struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type relationships []relationship

// relationships returns those of a part, or for "" those of the whole workbook.
// Their targets are full names.
func (w *Workbook) relationships(from string) (relationships, error) {
	folder, file := path.Split(from)
	var list struct {
		All relationships `xml:"Relationship"`
	}
	err := w.read(folder+"_rels/"+file+".rels", func(r io.Reader) error { return newDecoder(r).Decode(&list) })
	for i, r := range list.All {
		if !path.IsAbs(r.Target) {
			list.All[i].Target = path.Join(folder, r.Target)
		}
	}
	return list.All, err
}

// target returns the first part of some kind, or "".
func (all relationships) target(kind string) string {
	for _, r := range all {
		if path.Base(r.Type) == kind {
			return r.Target
		}
	}
	return ""
}

func (w *Workbook) readSheetList(name string, related relationships) error {
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.read(name, func(r io.Reader) error { return newDecoder(r).Decode(&book) }); err != nil {
		return err
	}
	w.from1904 = book.Properties.Date1904
	byID := map[string]relationship{}
	for _, r := range related {
		byID[r.ID] = r
	}
	for _, sheet := range book.Sheets {
		r, found := byID[sheet.ID]
		if found && path.Base(r.Type) != "worksheet" { // a chart, say
			continue
		}
		hidden := sheet.State == "hidden" || sheet.State == "veryHidden"
		part := cmp.Or(r.Target, sheet.Name) // with no relationship, reading it reports this name as missing
		w.Sheets = append(w.Sheets, Sheet{Name: sheet.Name, Hidden: hidden, part: part})
	}
	return nil
}
