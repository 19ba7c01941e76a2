package model

import (
	"context"
	"sync"
	"time"

	"pagepair/core/run"
)

// Jobs runs one job at a time, and follows its progress.
type Jobs struct {
	events     *Events
	background *background

	job *Job
}

func (j *Jobs) reset() { j.job = nil }

// Job is long work with a browser or on many files.
type Job struct {
	Title string
	// Doing is the latest step, and Total is 0 while the size is not known.
	Doing       string
	Done, Total int
	Stopping    bool

	cancel context.CancelFunc
	// next, if set, runs when it has ended.
	next func()
}

// Current is the work under way, or nil.
func (j *Jobs) Current() *Job { return j.job }

// Cancel stops the job. Finished pairs are kept.
func (j *Jobs) Cancel() {
	if j.job != nil {
		j.job.Stopping = true
		j.job.cancel()
		j.events.announce(Work)
	}
}

// begin starts a job, unless one is under way. arrived, if set, gets its progress in
// batches, and the function that work returns runs when it has ended.
func (j *Jobs) begin(title string, arrived func([]run.Event), work func(ctx context.Context, progress func(run.Event)) (then func())) {
	if j.job != nil {
		return
	}
	ctx, cancel := context.WithCancel(j.background.ctx)
	job, answer := &Job{Title: title, cancel: cancel}, j.background.wayBack()
	var progress inbox
	follow := func() {
		j.events.together(func() {
			batch := progress.take()
			for _, e := range batch {
				job.Doing, job.Done, job.Total = e.Doing, e.Done, e.Total
				j.events.announce(Work)
			}
			if arrived != nil {
				arrived(batch)
			}
		})
	}
	j.job = job
	j.events.setNotice("")
	j.background.do(func() func() {
		then := work(ctx, func(e run.Event) { progress.add(e, func() { answer(follow) }) })
		return func() {
			cancel()
			follow()
			j.job = nil
			then()
			if j.events.announce(Everything); job.next != nil {
				job.next()
			}
		}
	})
	j.events.announce(Everything)
}

// inbox gathers a job's progress. A replay finishes a thousand pairs in a second,
// and the window could not follow them one by one.
type inbox struct {
	mu     sync.Mutex
	events []run.Event
}

// add calls wake a moment after the first event that finds the inbox empty.
func (b *inbox) add(e run.Event, wake func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.events = append(b.events, e); len(b.events) == 1 {
		time.AfterFunc(50*time.Millisecond+time.Duration(e.Done)*10*time.Microsecond, wake)
	}
}

func (b *inbox) take() (events []run.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	events, b.events = b.events, nil
	return events
}
