/** Turns ODP's data packages, which are SAP's binary XML, into batches. It makes no calls. */
@NullMarked
package io.spile.connectors.odp.xml;

import org.jspecify.annotations.NullMarked;
