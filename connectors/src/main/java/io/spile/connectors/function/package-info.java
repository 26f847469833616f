/**
 * Calls of any function module, with SQL's values going in and rows coming out.
 *
 * <p>{@link io.spile.connectors.function.Arguments} makes the call, a {@link io.spile.connectors.function.FunctionSession}
 * runs it, and a {@link io.spile.connectors.function.ResultView} shows the reply as rows. A module may change data, so
 * nothing here ever repeats a call.
 */
@NullMarked
package io.spile.connectors.function;

import org.jspecify.annotations.NullMarked;
