/** The types of source, with the arguments, checks and names of erpl-dlt. Start at {@link io.spile.load.source.Sources}. */
@NullMarked
package io.spile.load.source;

import org.jspecify.annotations.NullMarked;
