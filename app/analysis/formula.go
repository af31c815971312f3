package analysis

import (
	"context"
	"time"

	"curbside/app/result"
	"curbside/internal/fault"
	"curbside/matcher"
)

// CheckFormula returns an error unless a formula can filter the matched files.
func (a *Analysis) CheckFormula(where string) error {
	if a.View == nil {
		return &fault.Error{Cause: "the files are not matched", Remedy: "Press Match."}
	}
	layout, err := a.View.Layout(a.AddedColumns)
	if err == nil && where != "" {
		_, err = layout.Test(where)
	}
	return err
}

// SetFormula filters by a formula, for which it reads the files again, or by none.
func (a *Analysis) SetFormula(where string) {
	old := a.result
	if a.isRunning(ApplyingFormula) {
		a.dropTask()
	}
	switch {
	case old == nil && where == "" && a.Task == nil:
		a.Filter.Where = "" // it may be why matching failed
	case old == nil || where == a.Filter.Where || a.Task != nil:
		// There is nothing to change, or it cannot be changed now.
	case where == "":
		a.setResult(old.WithoutFormula())
	default:
		a.startFormula(old, where)
	}
	a.OnChange()
}

func (a *Analysis) startFormula(old *result.Result, where string) {
	start := time.Now()
	a.startTask(ApplyingFormula, func(ctx context.Context, progress *matcher.Progress) (func(), error) {
		tested, err := old.Rematch(ctx, old.Job.Network, where, progress)
		if err != nil {
			return nil, err
		}
		return func() {
			a.Outcome = "Tested " + rowsSince(tested, start) + "."
			a.setResult(tested)
		}, nil
	})
}

// CanSetFormula reports whether SetFormula would take a formula now.
func (a *Analysis) CanSetFormula() bool {
	return a.View != nil && (a.Task == nil || a.isRunning(ApplyingFormula))
}

// ClearFilter keeps every row, as far as it can now.
func (a *Analysis) ClearFilter() {
	a.dropSteps()
	a.SetFilter(matcher.Filter{})
	a.ClearArea()
	a.SetFormula("")
}
