/**
 * ODP over OData: a full load, and then the changes since a token.
 *
 * <p>Nothing is stored here, and SAP needs no confirmation: a token can be read again while SAP keeps its data. The
 * caller hands a token in, and stores the next one in the same transaction as the rows.
 */
@NullMarked
package io.spile.connectors.odata.delta;

import org.jspecify.annotations.NullMarked;
