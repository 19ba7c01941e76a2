package compare

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"pagepair/core/result"
)

// IDScheme salts every id. Approvals hold only ids and cannot be migrated, so raising it would void them all.
const IDScheme = 1

// FindingID is the id of a finding that parts describe completely.
func FindingID(oracle result.Oracle, parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q", IDScheme, oracle, parts))
	return hex.EncodeToString(sum[:8])
}
