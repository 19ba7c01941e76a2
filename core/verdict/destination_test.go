package verdict

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWhatIsMadeUpForOneVisitIsNoOtherDestination(t *testing.T) {
	for _, c := range [][3]string{
		{"/checkout/550e8400-e29b-41d4-a716-446655440000", "/checkout/F47AC10B-58CC-4372-A567-0E02B2C3D479/", "/checkout/…"},
		{"/order-3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b.html", "/order-f47ac10b-58cc-4372-a567-0e02b2c3d479.html", "/order-….html"},
		{"/pay?id=3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b&step=2", "/pay?id=550e8400-e29b-41d4-a716-446655440000&step=2", "/pay?id=…&step=2"},
		{"/#/cart/3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b", "/#/cart/f47ac10b-58cc-4372-a567-0e02b2c3d479", "/#/cart/…"},
		{"/(S(lit3py55t21z5v55vlm25s55))/cart.aspx", "/(X(1)S(4hxk0ewbqzrc1vjd5ynmg2pa))/cart.aspx", "/cart.aspx"},
		{"/cart;jsessionid=1A530637289A03B07199A44E8D531427.node1?a=1", "/cart?a=1", "/cart?a=1"},
		{"POST /?key=9f86d081884c7d65", "POST /?key=2c26b46b68ffc68f", "POST /?key=…"},
		{"/s/9f86d081884c7d65/start", "/s/2c26b46b68ffc68f/start", "/s/…/start"},
		{"https://pay.example/c/Zk3x_Qv9TbW-7hJpR2mYcA%3D%3D", "https://pay.example/c/q8XnL0dVfK5sGz1wBy7HtQ%3D%3D", "https://pay.example/c/…"},
		{"/session/Zk3xQv9TbW7hJpR2mYcA", "/session/-secret-", "/session/…"},
	} {
		if got := Destination(c[0]); got != c[2] || !sameDestination(c[0], c[1]) {
			t.Errorf("%s is %s, want %s and the same as %s (%s)", c[0], got, c[2], c[1], Destination(c[1]))
		}
	}
}

// Ids of approvals hold these names, so each must stay as it is.
func TestRealPagesAreDestinationsOfTheirOwn(t *testing.T) {
	names := strings.Fields(`/product/12 /product/13 /status/1790412345678901234 /status/1790412345678901235 /p/B08N5WRWNW /p/B08N5WRWNX
		/iphone-15-pro-max-256gb-blue /iphone-15-pro-max-512gb-blue /Samsung-Galaxy-S24-Ultra-5G /RTX4090-24GB-GDDR6X-OC /RTX4080-16GB-GDDR6X-OC
		/HowToBuyAHouseInSpain /MyGreatArticleTitle2024 /XMLHttpRequestUpload /getElementsByTagNameNS /2024-05-17-release-notes-v2
		/geschwindigkeitsbeschraenkung /szczebrzeszyn-chrzaszcz /wiki/Python_(programming_language) /cars/1HGCM82633A004352 /cars/1HGCM82633A004353
		/%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8 /%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B0 /list;page=2 /list;page=3 /?p=-secret-
		https://d1x7qk9zv3bw8fj2hm4t.example/a https://d9f2kq7xw1zb5vn8jc3r.example/a`)
	for i, name := range names {
		if got := Destination(name); got != name {
			t.Errorf("%s became %s", name, got)
		}
		for _, other := range names[:i] {
			if sameDestination(name, other) {
				t.Errorf("%s is taken for %s", name, other)
			}
		}
	}
	if sameDestination("/cart/9f86d081884c7d65", "/login/2c26b46b68ffc68f") || sameDestination("/hat-9f86d081884c7d659a2feaa0c55ad015", "/mug-2c26b46b68ffc68ff99b453c1d304134") {
		t.Error("a token hides the rest of its address")
	}
}

func TestRandomTokensAreHardlyEverTakenForPages(t *testing.T) {
	const lower, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	for letters, length := range map[string]int{
		digits + "abcdef": 16, digits + "ABCDEF": 32, lower + "012345": 24, lower + digits: 26, digits + "ABCDEFGHJKMNPQRSTVWXYZ": 26,
		lower + strings.ToUpper(lower) + digits: 16, lower + strings.ToUpper(lower) + digits + "-_": 22,
	} {
		random := rand.New(rand.NewPCG(1, 2))
		draw := func() string {
			text := make([]byte, length)
			for i := range text {
				text[i] = letters[random.IntN(len(letters))]
			}
			return fmt.Sprintf("/s/%s/cart", text)
		}
		missed := 0
		for range 1000 {
			if !sameDestination(draw(), draw()) {
				missed++
			}
		}
		if t.Log(length, letters, missed); missed > 5 {
			t.Errorf("%d of 1000 pairs of %d characters from %s differ", missed, length, letters)
		}
	}
}
