package control

import "fyne.io/fyne/v2"

// Option is one value of a Choice.
type Option[T comparable] struct {
	Value T
	Label string
	// About follows the label in the menu.
	About string
}

// Choice is a button that shows one of several values, and drops down the others.
type Choice[T comparable] struct {
	Button  *Button
	Value   T
	options []Option[T]
}

// NewChoice makes a choice that shows its first option.
func NewChoice[T comparable](tips *Tips, tip string, options []Option[T], chosen func(T)) *Choice[T] {
	c := &Choice[T]{options: options, Value: options[0].Value}
	c.Button = tips.Button(options[0].Label, nil, tip, func() {
		var items []*fyne.MenuItem
		for _, o := range options {
			item := fyne.NewMenuItem(o.Label, func() { c.Set(o.Value); chosen(o.Value) })
			if item.Checked = o.Value == c.Value; o.About != "" {
				item.Label += "  —  " + o.About
			}
			items = append(items, item)
		}
		c.Button.PopUp(items...)
	}).With(Filled)
	c.Button.DropDown = true
	return c
}

// Set shows a value without reporting it.
func (c *Choice[T]) Set(value T) {
	c.Value = value
	for _, o := range c.options {
		if o.Value == value {
			c.Button.SetText(o.Label)
		}
	}
}
