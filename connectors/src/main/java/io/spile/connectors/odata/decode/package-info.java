/** Turns pages of JSON or Atom into column batches. Reading JSON makes no object for a cell. */
@NullMarked
package io.spile.connectors.odata.decode;

import org.jspecify.annotations.NullMarked;
