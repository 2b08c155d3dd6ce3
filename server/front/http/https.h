/* Gives libmicrohttpd, whose TLS is GnuTLS, the daemon's certificate. One that has been replaced is
 * kept until the daemon stops, as open sessions still point to it. */
#pragma once

#include <gnutls/abstract.h>

#include "server/os/settings.h"

/* From now on handshakes use it. */
bool af_https_load(const af_settings *settings, af_error *error);
gnutls_certificate_retrieve_function2 af_https_certificate;
void af_https_unload(void);
