package io.winnow.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.EncoderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import io.winnow.table.secret.Secrets;

/** Masks what another encoder wrote, stack traces included. A user's own log config needs to do nothing for it. */
final class MaskingEncoder extends EncoderBase<ILoggingEvent> {
    private final Encoder<ILoggingEvent> plain;

    private MaskingEncoder(Encoder<ILoggingEvent> plain) {
        this.plain = plain;
    }

    /** Covers every console and file appender, now and after each reload of the config. */
    static void install(LoggerContext context) {
        context.getLoggerList().forEach(MaskingEncoder::cover);
        context.addConfigurationEventListener(event -> context.getLoggerList().forEach(MaskingEncoder::cover));
    }

    @SuppressWarnings("unchecked") // An appender passes on the events that it takes.
    private static void cover(AppenderAttachable<ILoggingEvent> holder) {
        holder.iteratorForAppenders().forEachRemaining(appender -> {
            if (appender instanceof AppenderAttachable<?> nested) {
                cover((AppenderAttachable<ILoggingEvent>) nested);
            } else if (appender instanceof OutputStreamAppender<ILoggingEvent> stream
                    && stream.getEncoder() != null
                    && !(stream.getEncoder() instanceof MaskingEncoder)) {
                stream.setEncoder(new MaskingEncoder(stream.getEncoder()));
            }
        });
    }

    /** The patterns are ASCII, and Latin-1 gives every other byte back as it came. */
    @Override
    public byte[] encode(ILoggingEvent event) {
        return Secrets.mask(new String(plain.encode(event), ISO_8859_1)).getBytes(ISO_8859_1);
    }

    @Override
    public byte[] headerBytes() {
        return plain.headerBytes();
    }

    @Override
    public byte[] footerBytes() {
        return plain.footerBytes();
    }
}
