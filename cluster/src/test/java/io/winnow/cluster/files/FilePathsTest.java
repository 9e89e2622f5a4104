package io.winnow.cluster.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilePathsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s3://b/events/dt=2024-01-01/hour=07/a.csv     | {dt=2024-01-01, hour=07}
            s3://b/at=2024-01-01 10%3A30%3A00/a.csv       | {at=2024-01-01 10:30:00}
            s3://b/city=S%C3%A3o Paulo/path=a%2Fb%3Dc/f   | {city=São Paulo, path=a/b=c}
            s3://b/sum=1+1/share=100%/price=%245%zz/f     | {price=$5%zz, share=100%, sum=1+1}
            s3://b/a%3Db=c=d/f                            | {a=b=c=d}
            s3://b/dt=__HIVE_DEFAULT_PARTITION__/x=/y=1/f | {y=1}
            s3://b/x=1/x=2/y=1/y=__HIVE_DEFAULT_PARTITION__/f | {x=2}
            s3://b/=1/plain/name=not-a-folder.csv         | {}
            file:///data/at=10%253A30/city=K%C3%B6ln/f    | {at=10:30, city=Köln}
            """)
    void readsTheFoldersAsHiveWritesThem(String uri, String columns) {
        assertThat(FilePaths.hiveColumns(uri)).hasToString(columns);
    }
}
