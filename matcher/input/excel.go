package input

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"curbside/matcher/clock"
	"curbside/matcher/fault"
	"curbside/matcher/table"
)

// maxWorkbookBytes is the most that a workbook may unpack to.
const maxWorkbookBytes = 4 << 30

// sheetText returns the chosen sheet, or the first that has anything in it, as
// CSV with a line for each row.
func (t *Table) sheetText() (io.Reader, error) {
	var book *excelize.File
	err := t.Decoding(func() (err error) {
		data, err := io.ReadAll(io.LimitReader(t.content, maxWorkbookBytes))
		if err := cmp.Or(err, checkWorkbook(data)); err != nil {
			return err
		}
		// With both limits equal it keeps all in memory, and leaves no temporary files.
		book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes})
		return err
	})
	if err != nil {
		return nil, err
	}
	sheets := book.GetSheetList()
	t.Survey.Layers = sheets
	at := slices.IndexFunc(sheets, func(sheet string) bool {
		if t.options.Layer != "" {
			return strings.EqualFold(sheet, t.options.Layer)
		}
		return len(sheets) == 1 || len(slices.Concat(topRows(book, sheet, true)...)) > 0
	})
	if at < 0 {
		return nil, NoSuchLayer(t.String(), "sheet", t.options.Layer, sheets)
	}
	if t.Survey.Layer = sheets[at]; len(sheets) > 1 && t.options.Layer == "" {
		t.Survey.Note("Only the sheet " + fault.Quote(sheets[at]) + " is read, of " + strconv.Itoa(len(sheets)) + ".")
	}
	t.size = 0 // a sheet does not say how long it is
	return piped(t.life, t.File, func(out io.Writer) error { return writeSheet(out, book, sheets[at]) }), nil
}

// checkWorkbook reads every part against its checksum. The library does not,
// and ends a damaged sheet early without a word.
func checkWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	room := uint64(maxWorkbookBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return errors.New("it would unpack to more than 4 GiB")
		}
		room -= part.UncompressedSize64
		content, err := part.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NoSuchLayer says that the wanted layer, or with none wanted a clear choice,
// is not among those of a file.
func NoSuchLayer(file, kind, wanted string, have []string) error {
	cause := "it is not clear which " + kind + " to read"
	switch {
	case len(have) == 0:
		return &fault.Error{File: file, Cause: "it has no " + kind + " that Curbside can read", Remedy: "Choose another file."}
	case wanted != "":
		cause = "it has no " + kind + " " + fault.Quote(wanted)
	}
	return &fault.Error{
		File: file, Cause: cause,
		Remedy: "Choose one of " + strings.Join(have, ", ") + " {--layer for trips and --nodes-layer for a network}.",
	}
}

// topRows returns a sheet's first rows, as stored or as shown.
func topRows(book *excelize.File, sheet string, stored bool) (top [][]string) {
	rows, err := book.Rows(sheet)
	for err == nil && len(top) < 200 && rows.Next() {
		var cells []string
		cells, err = rows.Columns(excelize.Options{RawCellValue: stored})
		top = append(top, cells)
	}
	return top // writeSheet reports any error
}

// dateColumns finds the columns whose numbers are shown as dates.
func dateColumns(book *excelize.File, sheet string) map[int]bool {
	isDate := func(shown string) bool {
		text := []byte(strings.ReplaceAll(shown, "-", "/")) // Excel's usual form is 01-09-14
		return strings.ContainsAny(shown[1:], "-/:. ") && !table.IsNumber([]byte(shown)) && clock.Readable(text)
	}
	dates, stored, shown := map[int]bool{}, topRows(book, sheet, true), topRows(book, sheet, false)
	for i := range min(len(stored), len(shown)) {
		for column := range min(len(stored[i]), len(shown[i])) {
			if table.IsNumber([]byte(stored[i][column])) && shown[i][column] != "" && isDate(shown[i][column]) {
				dates[column] = true
			}
		}
	}
	return dates
}

// writeSheet writes numbers as they are stored, since what a cell shows is
// often rounded, and dates in ISO form.
func writeSheet(out io.Writer, book *excelize.File, sheet string) error {
	dates := dateColumns(book, sheet)
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return err
	}
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	text := csv.NewWriter(out)
	for rows.Next() {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}
		for column, cell := range cells {
			if serial, err := strconv.ParseFloat(cell, 64); err == nil && dates[column] {
				if when, err := excelize.ExcelDateToTime(serial, properties.Date1904 != nil && *properties.Date1904); err == nil {
					cells[column] = when.Round(time.Second).Format(time.DateTime)
				}
			}
		}
		if err := text.Write(cells); err != nil {
			return err
		}
	}
	text.Flush()
	return cmp.Or(rows.Error(), text.Error())
}
