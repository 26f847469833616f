/**
 * The demo ERP. {@link io.spile.demo.erp.Business} trades day by day and keeps its documents as objects, and the classes
 * named {@code …Rows} turn those into the rows of SAP's tables, which therefore agree with each other.
 */
@NullMarked
package io.spile.demo.erp;

import org.jspecify.annotations.NullMarked;
