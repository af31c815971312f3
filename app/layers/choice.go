package layers

// A Choice is the layers to show as a map's features come and go: the usual ones,
// as the user has changed them. The zero value is ready for [Choice.Follow].
type Choice struct {
	Shown Set
	usual Set
	asked Set // by the user

	compared bool // the map last had a comparison
}

// Switch takes the user's choice about a layer.
func (c *Choice) Switch(key Key, on bool) {
	c.Shown = c.Shown.Switched(key, on)
	c.asked = c.asked.withoutGroupOf(key).Switched(key, on)
}

// Follow shows the layers that have become usual. It hides those that no longer
// are, unless the user asked for them.
func (c *Choice) Follow(has Features) {
	usual := Usual(has)
	if c.compared && !has.All(HasComparison) {
		c.forgetDifferences()
	}
	c.compared = has.All(HasComparison)
	for _, key := range c.usual {
		if !usual.Has(key) {
			c.Shown = c.Shown.Switched(key, false)
		}
	}
	for _, key := range c.asked {
		if !c.Shown.hasGroupOf(key) {
			c.Shown = c.Shown.Switched(key, true)
		}
	}
	for _, key := range usual {
		if !c.usual.Has(key) {
			c.Shown = c.Shown.Switched(key, true)
		}
	}
	c.usual = usual
}

// forgetDifferences makes way for the usual layers, in the groups where a difference was shown.
func (c *Choice) forgetDifferences() {
	for _, key := range differenceKeys {
		if c.Shown.Has(key) {
			c.Shown = c.Shown.Switched(key, false)
			c.asked = c.asked.Switched(key, false)
			c.usual = c.usual.withoutGroupOf(key) // Follow then takes the group's usual layer for a new one, and shows it
		}
	}
}
