/** Settings that the framework reads for every task type, and the pure decisions that follow from them. */
@NullMarked
package io.winnow.controller.policy;

import org.jspecify.annotations.NullMarked;
