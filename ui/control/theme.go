// Package control holds the window's look: its theme, its icons, and the small
// widgets that all panels use. It knows nothing of projects or results.
package control

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"pagepair/ui/viewer"
)

// The names of our own colours.
const (
	Muted fyne.ThemeColorName = "muted" // secondary text
	Panel fyne.ThemeColorName = "panel" // behind lists and cards
	// Notice is the background of a warning, and Alarm that of an error.
	Notice fyne.ThemeColorName = "notice"
	Alarm  fyne.ThemeColorName = "alarm"
	Scrim  fyne.ThemeColorName = "scrim" // dims the window behind a dialog
)

// Appearance is "light" or "dark"; anything else follows the system.
type Appearance string

// The appearances.
const (
	System Appearance = ""
	Light  Appearance = "light"
	Dark   Appearance = "dark"
)

// Theme is Fyne's default, made denser and given our colours.
func Theme(a Appearance) fyne.Theme { return ourTheme{theme.DefaultTheme(), a} }

type ourTheme struct {
	fyne.Theme
	appearance Appearance
}

// colours holds the light and the dark value, as 0xRRGGBBAA.
var colours = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xf5f6f8ff, 0x1c1f26ff},
	Panel:                              {0xffffffff, 0x23272fff},
	viewer.BackdropColour:              {0xdde1e8ff, 0x101216ff},
	theme.ColorNameForeground:          {0x1b2130ff, 0xe7eaf0ff},
	Muted:                              {0x5c6577ff, 0x9da6b6ff},
	theme.ColorNamePlaceHolder:         {0x858d9cff, 0x7c8596ff},
	theme.ColorNameDisabled:            {0xa3aab6ff, 0x636b7aff},
	theme.ColorNamePrimary:             {0x2450c8ff, 0x7ba2ffff},
	theme.ColorNameHyperlink:           {0x2450c8ff, 0x7ba2ffff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x0d1424ff},
	theme.ColorNameFocus:               {0x2450c833, 0x7ba2ff44},
	theme.ColorNameSelection:           {0x2450c822, 0x7ba2ff33},
	theme.ColorNameHover:               {0x1b213012, 0xffffff14},
	theme.ColorNameButton:              {0xe6e9efff, 0x323743ff},
	theme.ColorNameDisabledButton:      {0xeceef2ff, 0x272b34ff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x15181dff},
	theme.ColorNameInputBorder:         {0xaab2c0ff, 0x566072ff},
	theme.ColorNameSeparator:           {0xdadee6ff, 0x313641ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2a2e38ff},
	theme.ColorNameOverlayBackground:   {0xfbfbfcff, 0x23272fff},
	theme.ColorNameHeaderBackground:    {0xeceef2ff, 0x272b34ff},
	theme.ColorNameShadow:              {0x1b213030, 0x00000070},
	theme.ColorNameScrollBar:           {0x1b213055, 0xffffff55},
	theme.ColorNameScrollBarBackground: {0x00000000, 0x00000000},
	theme.ColorNameSuccess:             {0x00805dff, 0x3cc9a0ff},
	theme.ColorNameWarning:             {0xb84f00ff, 0xff9447ff},
	theme.ColorNameError:               {0xb3266bff, 0xf27fb4ff},
	Scrim:                              {0x1b213070, 0x000000a0},
	Notice:                             {0xfff3d6ff, 0x40361cff},
	Alarm:                              {0xfde4eeff, 0x472335ff},
}

func (t ourTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.appearance {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	both, ours := colours[name]
	if !ours {
		return t.Theme.Color(name, variant)
	}
	c := both[0]
	if variant == theme.VariantDark {
		c = both[1]
	}
	opaque := color.NRGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), uint8(c)}
	if name == theme.ColorNameForeground {
		// Fyne gives a menu's keys the low byte of 0.95 times this alpha. With 0xffff
		// that is 0x32, which cannot be read; with 0xff80 it is 0xb9.
		r, g, b, _ := opaque.RGBA()
		return color.RGBA64{uint16(r), uint16(g), uint16(b), 0xff80}
	}
	return opaque
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            13,
	theme.SizeNameCaptionText:     11.5,
	theme.SizeNameSubHeadingText:  16,
	theme.SizeNameHeadingText:     26,
	theme.SizeNameInnerPadding:    6,
	theme.SizeNameLineSpacing:     3,
	theme.SizeNameInlineIcon:      18,
	theme.SizeNameInputRadius:     6,
	theme.SizeNameSelectionRadius: 6,
	theme.SizeNameScrollBar:       10,
}

func (t ourTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := sizes[name]; ours {
		return size
	}
	return t.Theme.Size(name)
}
