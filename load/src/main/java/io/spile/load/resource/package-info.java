/**
 * One table's worth of SAP, and how it is kept up to date, whatever the destination. Open a {@link
 * io.spile.load.resource.Read} from the stored state, commit its rows together with its new state, then confirm it.
 */
@NullMarked
package io.spile.load.resource;

import org.jspecify.annotations.NullMarked;
