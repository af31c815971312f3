package ui

import (
	"slices"
	"strconv"

	"curbside/matcher"
)

// A columnOrder is the columns that rows can have, as the user has ordered and ticked them.
type columnOrder []orderedColumn

type orderedColumn struct {
	name string
	key  string // what --columns calls it: its name, or its number if the name does not single it out
	keep bool
}

func everyColumn(layout *matcher.Layout) columnOrder {
	var columns columnOrder
	for index, name := range layout.Names() {
		key := name
		if found, _ := layout.Choose([]string{name}); name == "" || !slices.Equal(found, []int{index}) {
			key = strconv.Itoa(index + 1)
		}
		columns = append(columns, orderedColumn{name: name, key: key, keep: true})
	}
	return columns
}

func (order columnOrder) has(column orderedColumn) bool {
	return slices.ContainsFunc(order, func(other orderedColumn) bool { return other.key == column.key })
}

// follow drops the columns that a layout lacks, and puts its new ones last, ticked.
func (order *columnOrder) follow(layout *matcher.Layout) {
	all := everyColumn(layout)
	*order = slices.DeleteFunc(*order, func(column orderedColumn) bool { return !all.has(column) })
	*order = append(*order, slices.DeleteFunc(all, order.has)...)
}

// recall puts first the columns of a layout that some keys name, and unticks the rest. With no keys, all are ticked.
func (order *columnOrder) recall(layout *matcher.Layout, keys []string) {
	*order = nil
	if keys == nil {
		return
	}
	all := everyColumn(layout)
	for _, key := range keys {
		found, _ := layout.Choose([]string{key}) // the files may no longer have it
		for _, index := range found {
			if !order.has(all[index]) {
				*order = append(*order, all[index])
			}
		}
	}
	for _, column := range slices.DeleteFunc(all, order.has) {
		column.keep = false
		*order = append(*order, column)
	}
}

// gather puts the ticked columns first, so that they are in sight of each other.
func (order columnOrder) gather() {
	ticked := slices.DeleteFunc(slices.Clone(order), func(column orderedColumn) bool { return !column.keep })
	others := slices.DeleteFunc(slices.Clone(order), func(column orderedColumn) bool { return column.keep })
	copy(order, append(ticked, others...))
}

// kept returns the keys of the ticked columns.
func (order columnOrder) kept() []string {
	var keys []string
	for _, column := range order {
		if column.keep {
			keys = append(keys, column.key)
		}
	}
	return keys
}
