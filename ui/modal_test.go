package ui

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pressKey sends a key the way that the real window does.
func (r *rig) pressKey(name fyne.KeyName) {
	if !r.takeDialogKey(name, false) {
		r.typeKey(name)
	}
	r.settle()
}

func TestEscapeAndEnterWorkFromEveryControlOfADialog(t *testing.T) {
	r := small(t)
	for name, control := range map[string]fyne.CanvasObject{
		"label":     widget.NewLabel("takes no focus"),
		"check":     widget.NewCheck("check", nil),
		"drop-down": widget.NewSelect([]string{"a"}, nil),
		"radio":     widget.NewRadioGroup([]string{"a"}, nil),
		"slider":    widget.NewSlider(0, 1),
		"field":     newFormField("", ""),
	} {
		for key, wantsAnswer := range map[fyne.KeyName]bool{fyne.KeyEscape: false, fyne.KeyReturn: true} {
			answered := false
			r.ask(name, control, cancel, choice{label: "Use", action: func() { answered = true }})
			if name != "label" {
				r.Canvas().FocusNext()
				require.NotNil(t, r.Canvas().Focused(), name)
			}
			r.pressKey(key)
			require.False(t, r.inDialog(), "%s, %s", name, key)
			assert.Equal(t, wantsAnswer, answered, "%s, %s", name, key)
		}
	}
}

func TestAnEnterTooManyLosesNothing(t *testing.T) {
	r := small(t)
	replaced := false
	ask := func() { r.confirm("Replace it?", "It exists.", "Replace", func() { replaced = true }) }
	ask()
	assert.True(t, r.takeDialogKey(fyne.KeyReturn, true))
	require.True(t, r.inDialog(), "the key was only held down")
	r.pressKey(fyne.KeyReturn)
	assert.False(t, replaced || r.inDialog())

	ask()
	r.Canvas().FocusNext()
	r.pressKey(fyne.KeyReturn)
	assert.True(t, replaced)
	assert.False(t, r.takeDialogKey(fyne.KeyEscape, false), "with no dialog, keys go to the controls")
}

func TestEnterStartsANewLineAmongTheAddedColumns(t *testing.T) {
	r := small(t)
	r.tap(r.controls.exportButton)
	r.export.more.opener.OnTapped()
	r.Canvas().Focus(r.export.more.added)
	r.pressKey(fyne.KeyReturn)
	require.True(t, r.inDialog())
	assert.Equal(t, "\n", r.export.more.added.Text)
	r.pressKey(fyne.KeyEscape)
	assert.False(t, r.inDialog())
}
