/* Adds root.der to the user's roots, in Wine's scratch folder. */
#include <stdio.h>
#include <windows.h>

int main(void)
{
    static BYTE bytes[8192];
    DWORD size = (DWORD)fread(bytes, 1, sizeof bytes, fopen("root.der", "rb"));
    HCERTSTORE roots = CertOpenStore(CERT_STORE_PROV_SYSTEM_REGISTRY_W, 0, 0,
                                     CERT_SYSTEM_STORE_CURRENT_USER, L"ROOT");
    return !CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, bytes, size,
                                             CERT_STORE_ADD_ALWAYS, NULL) ||
           !CertCloseStore(roots, 0);
}
