package io.winnow.controller.cron;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            * * * * * ?             | every second
            0/10 * * * * ?          | every 10 seconds
            * * * * *               | every minute
            0 */6 * ? * *           | every 6 minutes
            0 0,30 * ? * * *        | every 30 minutes
            0 0 * * * ?             | every hour
            0 0 */6 ? * *           | every 6 hours
            0 */25 * * * ?          | at minutes 0, 25 and 50 of every hour
            0 0 */5 * * ?           | at 00:00, 05:00, 10:00, 15:00 and 20:00 every day
            0 5/30 * * * ?          | at minutes 5 and 35 of every hour
            30 * * * * ?            | at second 30 of every minute
            30 5 * * * ?            | at second 30 of minute 5 of every hour
            * 0 3 * * ?             | every second during minute 0 of hour 3
            * * 3 * * ?             | every second from 03:00 to 03:59:59
            0 */15 9-17 ? * MON-FRI | every 15 minutes from 09:00 to 17:45 on Monday to Friday
            0 */15 9,17 ? * *       | every 15 minutes during hours 9 and 17
            0 0 9-17 * * ?          | every hour from 09:00 to 17:00
            0 30 9-17 * * ?         | at minute 30 of hours 9 to 17
            0 0 23-1 * * ?          | at 00:00, 01:00 and 23:00 every day
            0 0 0 * * ?             | at 00:00 every day
            15 30 2 ? * 1-7         | at 02:30:15 every day
            0 0 0 ? * 1             | at 00:00 on Sunday
            0 0 * * 1               | at 00:00 on Monday
            0 0 0 ? * 2/2           | at 00:00 on Monday, Wednesday and Friday
            0 0 13 6 5              | at 00:00 on day 13 of the month and on Friday, in June
            0 0 0 */10 * ?          | at 00:00 on days 1, 11, 21 and 31 of the month
            0 0 0 1 NOV-FEB ?       | at 00:00 on day 1 of the month in January, February, November and December
            0 0 0 L * ? 2030-2035   | at 00:00 on the last day of the month in 2030 to 2035
            0 0 0 L-3 * ?           | at 00:00 on the day 3 days before the last day of the month
            0 0 0 LW * ?            | at 00:00 on the last weekday of the month
            0 0 0 15W * ?           | at 00:00 on the weekday nearest day 15 of the month
            0 0 0 ? * 6L            | at 00:00 on the last Friday of the month
            0 0 0 ? * 6#3           | at 00:00 on the third Friday of the month
            """)
    void saysWhenItFires(String expression, String words) {
        assertThat(Schedule.parse(expression).inWords()).isEqualTo(words);
    }
}
