/** A BW query as values: what BW defines, what the user asks for, and the state that follows. Nothing here calls SAP. */
@NullMarked
package io.spile.connectors.bw.query;

import org.jspecify.annotations.NullMarked;
