/** {@code spile run}: reads a pipeline file, and loads, checks or verifies its resources side by side. */
@NullMarked
package io.spile.load.run;

import org.jspecify.annotations.NullMarked;
