package matcher_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"curbside/app/apptest"
	"curbside/matcher"
)

func TestTheEdgesOwnIDsCanBeTestedAndCarried(t *testing.T) {
	const links = `link_id,name,wkt
L1,Near Street,"LINESTRING (10 1, 10.002 1)"
L2,Far Street,"LINESTRING (10 1.0005, 10.002 1.0005)"
`
	job := apptest.JobOf(t, links, "lon,lat\n10.001,1.0001\n")
	job.Snap = matcher.Snap{Edges: true, Where: `link_id != "L1" && name != nil`, Carry: []string{"link_id"}}
	rows, _ := exported(t, job, "pickup_edge_id", "pickup_link_id")
	assert.Equal(t, []string{"L2,L2"}, rows[1:])

	job.Snap.Edges = false
	assert.ErrorContains(t, runError(t, job), "Its edges have one")
}
