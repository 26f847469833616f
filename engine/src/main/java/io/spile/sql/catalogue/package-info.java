/**
 * How a feature declares what it adds to SQL, and what it is given when it runs.
 *
 * <p>Each function, setting, secret field and type is declared once, as an immutable value. Registration, validation,
 * help and the list of SAP authorizations all derive from the {@link io.spile.sql.catalogue.Catalogue}. The body of a
 * function gets a {@link io.spile.sql.catalogue.Call}.
 */
@NullMarked
package io.spile.sql.catalogue;

import org.jspecify.annotations.NullMarked;
