package project

import "pagepair/core/crawl"

var move = object(flow,
	key("from", text, func(m *crawl.Move) *string { return &m.From }),
	key("to", text, func(m *crawl.Move) *string { return &m.To }),
)

func (c *checker) moves(moves []crawl.Move) {
	for i, m := range moves {
		if err := m.Check(); err != nil {
			c.note(item("moved", i), err.Error())
		}
	}
}
