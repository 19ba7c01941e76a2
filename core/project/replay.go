package project

import "time"

// Replay says how recorded requests are sent again.
type Replay struct {
	// Rate is the most requests in a second, to each side.
	Rate float64
	// Pause is the silence after which a user's next request starts a new test case.
	Pause time.Duration
	// Assets keeps the requests for style sheets, scripts, pictures and fonts.
	Assets bool
}

// The defaults of a replay.
const (
	DefaultRate  = 20
	DefaultPause = 30 * time.Minute
)

var replaySettings = object(flow,
	key("rate", number, func(r *Replay) *float64 { return &r.Rate }),
	key("pause", duration, func(r *Replay) *time.Duration { return &r.Pause }),
	key("assets", flag, func(r *Replay) *bool { return &r.Assets }),
)

func (c *checker) replay(r Replay) {
	c.require(r.Rate == 0 || r.Rate >= 0.01 && r.Rate <= 100_000, "replay.rate", "rate is in requests a second, from 0.01 to 100000")
	c.require(r.Pause >= 0, "replay.pause", "pause must be a positive time, such as 30m")
}
