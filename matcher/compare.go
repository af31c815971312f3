package matcher

import (
	"curbside/internal/bit"
	"curbside/matcher/trips"
)

// ComparedFilter returns the job's filter with the second period in place of its own.
func (j *Job) ComparedFilter() Filter {
	filter := j.Filter
	filter.Period = j.Compare.Apply(filter.Period)
	return filter
}

// hasPeriod reports whether the job chooses any rows by their times.
func (j *Job) hasPeriod() bool { return !j.Filter.Period.TakesAll() || j.Compare.IsSet() }

// periodProblem returns an error if a file's times cannot serve one of the job's periods.
func (j *Job) periodProblem(problems trips.TimeProblems) error {
	if err := problems.PeriodProblem(j.Filter.Period); err != nil {
		return err
	}
	return problems.PeriodProblem(j.ComparedFilter().Period)
}

// compare finds the rows of a task's batch that the filter keeps in the second period.
func (t *task) compare(rows *FilterInput) {
	var tally Tally
	t.run.comparedFilter.Apply(rows, &t.compared, &tally)
	t.batch.Compared = t.compared.Kept
	for _, kept := range t.compared.Kept {
		t.batch.tally.Compared += int64(bit.Of(kept))
	}
}
