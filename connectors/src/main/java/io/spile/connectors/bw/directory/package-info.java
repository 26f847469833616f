/** What a BW system says about its objects: the catalogue search, InfoObjects, hierarchies and its own tables. */
@NullMarked
package io.spile.connectors.bw.directory;

import org.jspecify.annotations.NullMarked;
