/** From credentials and settings to the systems that sources read. Secrets and settings are those of SQL. */
@NullMarked
package io.spile.load.system;

import org.jspecify.annotations.NullMarked;
