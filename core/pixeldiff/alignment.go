package pixeldiff

import "sort"

// Band is a run of rows on each side. Equal heights mean that the rows match one
// to one; otherwise the shorter side is padded when the two are drawn together.
type Band struct {
	// Production and Staging are the band's first row on each side.
	Production, Staging             int
	ProductionHeight, StagingHeight int
}

// Alignment is consecutive bands that cover every row of both pictures once.
type Alignment []Band

// ToStaging maps a row of production to staging. A row that staging lacks maps
// to the place where it would be.
func (a Alignment) ToStaging(y int) int { return a.carry(y, func(b Band) Band { return b }) }

// ToProduction maps a row of staging to production, as ToStaging does.
func (a Alignment) ToProduction(y int) int { return a.carry(y, Band.swapped) }

func (b Band) swapped() Band {
	return Band{b.Staging, b.Production, b.StagingHeight, b.ProductionHeight}
}

func (a Alignment) carry(y int, view func(Band) Band) int {
	if len(a) == 0 || y < 0 {
		return y
	}
	i := sort.Search(len(a), func(i int) bool { b := view(a[i]); return y < b.Production+b.ProductionHeight })
	if i == len(a) {
		b := view(a[i-1])
		return y - b.Production - b.ProductionHeight + b.Staging + b.StagingHeight
	}
	b := view(a[i])
	return b.Staging + min(y-b.Production, b.StagingHeight)
}
