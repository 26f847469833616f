/**
 * The BICS function modules and their result sets. BICS is no released interface and differs by release, so every call
 * is built from the connected system's metadata, and fields are found by name.
 */
@NullMarked
package io.spile.connectors.bw.bics;

import org.jspecify.annotations.NullMarked;
