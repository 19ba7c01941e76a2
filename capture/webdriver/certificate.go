package webdriver

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pagepair/core/browser"
)

// excuse is the one certificate that a browser accepts without a trusted authority. The
// protocols' own acceptInsecureCerts is of no use: it accepts any certificate from any server.
type excuse struct {
	der, key string // the key as engine.Options.Trust has it
	// hosts are joined by spaces, so that an excuse can be compared.
	hosts, port string
}

// excuseOf covers the site's host and those that the certificate names in full. Firefox and WebKit take no wildcard.
func excuseOf(certificate *x509.Certificate, origin url.URL) excuse {
	if certificate == nil {
		return excuse{}
	}
	hosts := append([]string{browser.Spelled(origin.Hostname())}, certificate.DNSNames...)
	hosts = slices.DeleteFunc(hosts, func(host string) bool { return strings.ContainsAny(host, "*\t\r\n") })
	return excuse{string(certificate.Raw), KeyOf(certificate), strings.Join(hosts, " "), browser.Port(&origin)}
}

// KeyOf is the certificate's public key as Chrome pins it, or "" for none.
func KeyOf(certificate *x509.Certificate) string {
	if certificate == nil {
		return ""
	}
	key := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return base64.StdEncoding.EncodeToString(key[:])
}

// overridesFile is where a Firefox profile keeps the exceptions that its user has added.
const overridesFile = "cert_override.txt"

// overrides is in the format of nsCertOverrideService::Read. A line that names no container holds in all.
func (e excuse) overrides() (lines []byte) {
	const sha256OID = "OID.2.16.840.1.101.3.4.2.1"
	fingerprint := strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256([]byte(e.der))), " ", ":")
	for host := range strings.FieldsSeq(e.hosts) {
		for _, port := range slices.Compact([]string{e.port, "443"}) {
			lines = fmt.Appendf(lines, "%s:\t%s\t%s\t\n", net.JoinHostPort(host, port), sha256OID, fingerprint)
		}
	}
	return lines
}

// firefoxProfile is a ZIP file, which is how geckodriver takes a profile.
func (e excuse) firefoxProfile() []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	file, _ := archive.Create(overridesFile) // writing to memory does not fail
	_, _ = file.Write(e.overrides())
	_ = archive.Close()
	return packed.Bytes()
}

type hostCertificate struct {
	Host string `json:"host"`
	File string `json:"certificateFile"`
}

// webKitCertificates writes the certificate into a folder, and lists it as WebKitWebDriver takes it.
func (e excuse) webKitCertificates(dir string) ([]hostCertificate, error) {
	file, list := filepath.Join(dir, "site.pem"), []hostCertificate{}
	for host := range strings.FieldsSeq(e.hosts) {
		list = append(list, hostCertificate{host, file})
	}
	if len(list) == 0 {
		return list, nil
	}
	return list, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: []byte(e.der)}), 0o600)
}
