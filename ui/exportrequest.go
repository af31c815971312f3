package ui

import (
	"curbside/app/cli"
	"curbside/app/exporter"
)

// request returns what the dialog asks for, if it can be written.
func (d *exportDialog) request() (*exporter.Request, error) {
	path, err := d.path()
	if err != nil {
		return nil, err
	}
	request := d.w.analysis.ExportRequest(d.view)
	s := &request.Settings
	s.Filter = d.area.narrow(d.filter())
	table := d.table.value()
	if d.writesRows() {
		s.Outputs.Rows = path
	} else {
		s.Outputs.SetTable(table.summary.Key, path)
	}
	if d.countsByTime() {
		s.Outputs.Interval = d.interval.value()
	}
	if err := d.more.apply(s, path); err != nil {
		return nil, err
	}
	s.Complete()
	if err := s.Validate(); err != nil {
		return nil, err
	}
	request.Command = cli.Command(program(), *s)
	plan := request.Plan()
	return &request, plan.Check(request.Job())
}

func (d *exportDialog) submit() {
	request, err := d.request()
	d.say("", err)
	if err != nil {
		return
	}
	plan := request.Plan()
	replaced := append(plan.Paths(), plan.LaterParts(1)...)
	d.proceed(replaced, func() {
		d.remember(&request.Settings)
		d.w.analysis.Export(*request)
	})
}

func (d *exportDialog) copyCommand() {
	request, err := d.request()
	d.say("Copied. In a terminal it writes the same file, and replaces an older one without asking.", err)
	if err == nil {
		d.remember(&request.Settings)
		d.w.copyCommand(request.Command)
	}
}
