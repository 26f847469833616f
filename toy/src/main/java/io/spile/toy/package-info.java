/** An example of a connector. No other source file of Spile names it. */
@NullMarked
package io.spile.toy;

import org.jspecify.annotations.NullMarked;
