package result

// Origin says which project a run is of, so that no other takes it for its own.
// It holds no address and no path, only digests of them.
type Origin struct {
	// Name is the project file's, without folder and extension.
	Name string `json:"name"`
	// Approvals is likewise the name of the file given with --approvals. An exported
	// copy of a project runs with its original's.
	Approvals string `json:"approvals,omitempty"`
	// Sides stand for production and staging as the project has them, before any flag.
	Sides [2]string `json:"sides"`
	// Home and Out stand for the project's folder and the run's, where it was made.
	Home string `json:"home"`
	Out  string `json:"out"`
}
