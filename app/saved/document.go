package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"curbside/internal/fault"
	"curbside/matcher/tripfiles"
)

// maxItems is the length of the longest list: the trip files, and a few others.
const maxItems = 2 * tripfiles.MaxFiles

var (
	errNotAnalysis = errors.New("this is not a saved analysis")
	errSplitParts  = errors.New("this is not a saved analysis, but the list of a split export's parts")

	// ErrNewer marks an analysis in a later format than this program reads.
	ErrNewer = errors.New("this analysis was saved by a newer version of Curbside")
)

// encode returns the text of an analysis that is kept in a folder.
func (a *Analysis) encode(dir folder) ([]byte, error) {
	compact, err := a.format(dir).encode()
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = json.Indent(&text, compact, "", "  ")
	text.WriteByte('\n')
	return text.Bytes(), err
}

// decode sets what the text of an analysis gives. The version is read first, since it says what the rest means.
func (a *Analysis) decode(text []byte, dir folder) error {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errNotAnalysis
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(text, &keys); err != nil {
		return err
	}
	var stated int
	versionErr := json.Unmarshal(keys[versionKey], &stated)
	switch {
	case keys[versionKey] == nil && keys["parts"] != nil:
		return errSplitParts
	case keys[versionKey] == nil:
		return errNotAnalysis
	case versionErr != nil || stated < 1:
		return under(versionKey, errors.New("there should be a whole number from 1"))
	case stated > version:
		return ErrNewer
	case !utf8.Valid(text):
		return errors.New("its text is not UTF-8")
	}
	return a.format(dir).decode(text)
}

// refusal explains why the text of an analysis could not be decoded.
func refusal(path string, text []byte, err error) error {
	problem := &fault.Error{File: path, Cause: err.Error(), Err: err}
	switch {
	case errors.Is(err, ErrNewer):
		problem.Remedy = "Update Curbside to open it."
	case errors.Is(err, errNotAnalysis), errors.Is(err, errSplitParts):
		problem.Remedy = "Choose one that Curbside has saved as NAME" + Extension + "."
	default:
		problem.Cause = fmt.Sprintf("the analysis is damaged: %s", strings.TrimSuffix(err.Error(), "."))
		problem.Remedy = "Mend it in a text editor, or use an earlier copy."
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		problem.Line = 1 + bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
	}
	return problem
}
