package io.winnow.spi.settings;

/** A table's task settings cannot be used. The message is shown to the user, so it should say what to write instead. */
public final class InvalidSettingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InvalidSettingException(String message) {
        super(message);
    }
}
