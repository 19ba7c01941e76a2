package chromium

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAShelvedAnswerComesBackWhole(t *testing.T) {
	large := `"` + strings.Repeat("x", 5000) + `"`
	for message, shelved := range map[string]bool{
		`{"id":7,"result":{"data":` + large + `},"sessionId":"0A1B"}`:                    true,
		`{"id":7,"result":{"data":` + large + `,"sessionId":"0A1B"},"sessionId":"0A1B"}`: true,
		`{"id":7,"result":{"data":` + large + `,"sessionId":"0A1B"}}`:                    false,
		`{"id":7,"result":{"data":"small"},"sessionId":"0A1B"}`:                          false,
		`{"id":7,"error":{"message":` + large + `},"sessionId":"0A1B"}`:                  false,
		`{"method":"A.b","params":{"id":7,"result":` + large + `},"sessionId":"0A1B"}`:   false,
	} {
		var want, got struct{ Result json.RawMessage }
		s := shelf{held: map[string][]byte{}}
		passed := s.put([]byte(message))
		if json.Unmarshal([]byte(message), &want) != nil || json.Unmarshal(passed, &got) != nil || (len(passed) < len(message)) != shelved ||
			string(s.take(got.Result)) != string(want.Result) || len(s.held) > 0 {
			t.Errorf("%.40s… became %.60s", message, passed)
		}
	}
}
