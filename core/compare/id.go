package compare

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"pagepair/core/result"
)

// IDScheme is the version of the way ids are made. Approvals record it, so it
// must rise whenever a change would get another id than before.
const IDScheme = 1

// FindingID is the id of a finding that parts describe completely.
func FindingID(oracle result.Oracle, parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", IDScheme, oracle, parts))
	return hex.EncodeToString(sum[:8])
}
